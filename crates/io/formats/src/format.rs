//! The formats of results.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use route_graph::Error;

/// Extensions that promise no format.
const NEUTRAL_EXTENSIONS: &str = "bak dat log new old out part temp tmp";
/// Extensions that no format of ours may have, even on request.
const FOREIGN_EXTENSIONS: &str = "7z bz2 dbf docx dxf fgb gif gml gpkg gz jpeg jpg kml kmz mbtiles ods osm \
    parquet pbf pdf png route shp sqlite tif tiff topojson traffic tsv webp xls xlsx xz zip zst";

/// A format of a result. Each kind of result lists those that it has as its `FORMATS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A FeatureCollection.
    Geojson,
    /// Plain text for a person.
    Text,
    /// GPX 1.1.
    Gpx,
    /// A picture.
    Svg,
    /// A web page over the map's own roads. It is complete in itself, and makes no request.
    Html,
    /// A table.
    Csv,
    /// A course for a bike computer or a watch, in Garmin's FIT. It is the one format that is no text.
    Fit,
    /// The same in Garmin's Training Center XML.
    Tcx,
    /// The JSON of VROOM's solutions.
    Vroom,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Geojson,
        Self::Text,
        Self::Gpx,
        Self::Svg,
        Self::Html,
        Self::Csv,
        Self::Fit,
        Self::Tcx,
        Self::Vroom,
    ];

    /// Its name, and then any other extension of its files.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Geojson => &["geojson", "json"],
            Self::Text => &["text", "txt"],
            Self::Gpx => &["gpx"],
            Self::Svg => &["svg"],
            Self::Html => &["html", "htm"],
            Self::Csv => &["csv"],
            Self::Fit => &["fit"],
            Self::Tcx => &["tcx"],
            Self::Vroom => &["vroom"],
        }
    }

    /// The name in lower case, such as `geojson`.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The format in which to write the file at `path`: the one that is `asked` for, or else that
    /// of its extension, or else the first of a result's `formats`.
    ///
    /// It fails if the result has no such format, or if the file's name would promise another.
    pub fn for_file(path: &Path, asked: Option<Self>, formats: &[Self]) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_vroom =
            extension.eq_ignore_ascii_case("json") && asked.unwrap_or(formats[0]) == Self::Vroom;
        let named = if is_vroom { Some(Self::Vroom) } else { extension.parse().ok() };
        let format = asked.or(named).unwrap_or(formats[0]);
        format.check_among(formats)?;
        let is_among =
            |list: &str| list.split(' ').any(|other| other.eq_ignore_ascii_case(&extension));
        let misleads = match (named, asked) {
            (Some(Self::Text), _) => format == Self::Fit,
            (Some(named), _) => named != format,
            (None, Some(_)) => is_among(FOREIGN_EXTENSIONS),
            (None, None) => looks_like_a_format(&extension) && !is_among(NEUTRAL_EXTENSIONS),
        };
        if misleads {
            return Err(Error::usage(format_args!(
                "{}: the file would hold {format}, which its name does not say; \
                 the formats are {}",
                path.display(),
                listed(formats)
            )));
        }
        Ok(format)
    }

    /// Fails unless it is one of the `formats` of some result.
    pub fn check_among(self, formats: &[Self]) -> Result<(), Error> {
        if formats.contains(&self) {
            return Ok(());
        }
        let names = listed(formats);
        Err(Error::usage(format_args!(
            "this cannot be written as {self}; the option `format` may be {names}"
        )))
    }
}

/// Not so a number, or the random characters that end the name of a temporary file.
fn looks_like_a_format(extension: &str) -> bool {
    let is_word = extension.bytes().all(|byte| byte.is_ascii_lowercase());
    extension.contains(char::is_alphabetic) && (extension.len() <= 8 || is_word)
}

fn listed(formats: &[Format]) -> String {
    formats.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named =
            |format: &Self| format.names().iter().any(|name| name.eq_ignore_ascii_case(text));
        let unknown = || {
            Error::usage(format_args!(
                "{text:?} is no format; expected one of {}",
                listed(Self::ALL)
            ))
        };
        Self::ALL.iter().copied().find(is_named).ok_or_else(unknown)
    }
}
