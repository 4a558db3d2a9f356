//! GeoJSON, a feature at a time, so that memory follows the largest feature.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::{Map, Value};

use crate::crs;
use crate::limits::MAX_FEATURE_BYTES;
use crate::open::ENCODING_ADVICE;

type Visit<'a> = &'a mut dyn FnMut(&Value) -> Result<(), String>;

/// Gives `visit` each feature of a collection, or else the one object.
pub fn for_each(input: impl Read, visit: Visit<'_>) -> Result<(), String> {
    let read = Cell::new(0);
    let text = BufReader::new(Counted { input, read: &read });
    let mut parser = serde_json::Deserializer::from_reader(text);
    let parsed = de::Deserializer::deserialize_map(&mut parser, Walk { visit, read: &read });
    parsed.and_then(|()| parser.end()).map_err(|cause| match cause.classify() {
        Category::Io | Category::Data => cause.to_string(),
        Category::Eof => format!("this is not GeoJSON, or it is cut short: {cause}"),
        Category::Syntax => format!("this is not GeoJSON ({cause}), or {ENCODING_ADVICE}"),
    })
}

/// Fails once too much has been read since the count was last reset.
struct Counted<'a, R> {
    input: R,
    read: &'a Cell<usize>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.read.set(self.read.get() + count);
        if self.read.get() > MAX_FEATURE_BYTES {
            let most = MAX_FEATURE_BYTES >> 20;
            return Err(io::Error::other(format!("a feature may have at most {most} MiB")));
        }
        Ok(count)
    }
}

/// Takes the outermost object, and then its list of features.
struct Walk<'a, 'v> {
    visit: Visit<'v>,
    read: &'a Cell<usize>,
}

impl Walk<'_, '_> {
    fn visit<E: de::Error>(&mut self, feature: &Value) -> Result<(), E> {
        crs::check(feature).and_then(|()| (self.visit)(feature)).map_err(E::custom)
    }
}

impl<'de> Visitor<'de> for Walk<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GeoJSON features")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let (mut rest, mut is_collection) = (Map::new(), false);
        while let Some(key) = entries.next_key::<String>()? {
            if key == "features" {
                is_collection = true;
                entries.next_value_seed(Walk { visit: &mut *self.visit, read: self.read })?;
            } else {
                rest.insert(key, entries.next_value()?);
                rest.get("crs").map_or(Ok(()), crs::check_member).map_err(de::Error::custom)?;
            }
        }
        match (is_collection, rest.contains_key("type")) {
            (true, _) => Ok(()),
            (false, true) if rest["type"] == "FeatureCollection" => {
                Err(de::Error::custom("a list of features is missing"))
            }
            (false, true) => self.visit(&Value::Object(rest)),
            (false, false) => Err(de::Error::custom(crate::geojson::NO_TYPE)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut features: A) -> Result<(), A::Error> {
        while let Some(feature) = features.next_element()? {
            self.read.set(0);
            self.visit(&feature)?;
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_seq(self)
    }
}
