//! An address that is spread over several columns: lines, a house number, a town, a postcode.

use crate::heading::Heading;
use crate::location::Location;

/// In the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Line,
    Number,
    Suffix,
    Suburb,
    Town,
    Postcode,
}

/// The names of each part, run together. Of two in one heading, the earlier counts.
const NAMES: [(Part, &str); 6] = [
    (Part::Suffix, "toevoeging huisnummertoevoeging hausnummerzusatz housenumbersuffix"),
    (
        Part::Number,
        "housenumber addrhousenumber houseno housenr streetnumber streetno buildingnumber \
        hausnummer hausnr huisnummer civico numerocivico дом",
    ),
    (
        Part::Postcode,
        "postcode postalcode zipcode zip plz postleitzahl cap cp cep codepostal codigopostal \
        códigopostal postnummer postinumero индекс",
    ),
    (
        Part::Town,
        "city addrcity town posttown municipality ort stadt ville commune città citta comune \
        ciudad municipio cidade localidade plaats woonplaats kaupunki город",
    ),
    (Part::Suburb, "suburb locality village district ortsteil stadtteil frazione bairro"),
    (
        Part::Line,
        "address addr addressline addrline adresse adres anschrift indirizzo dirección direccion \
        endereço morada osoite street straße strasse straat rue calle rua адрес улица",
    ),
];
/// These mean a house number only if they are a whole heading.
const BARE_NUMBERS: [&str; 4] = ["number", "numero", "número", "numéro"];
/// Words that do not tell two addresses apart.
const FILLERS: [&str; 5] = ["address", "addr", "line", "name", "code"];
/// Words that make it another kind of address.
const OTHER_KINDS: [&str; 8] = ["email", "mail", "ip", "web", "id", "number", "no", "type"];

/// The words for one end of a trip, its plain one first and its digit last. A place has none.
pub type End = &'static [&'static str];
pub const FROM: End = &["from", "start", "origin", "orig", "source", "src", "pickup", "o", "1"];
pub const TO: End =
    &["to", "end", "destination", "dest", "dst", "target", "goal", "dropoff", "d", "2"];

/// What a heading says of an address.
struct Meaning {
    part: Part,
    /// The number of a line, or 0.
    line: u32,
    /// Its other words, such as `billing`.
    qualifier: String,
    is_plain_end: bool,
}

fn part_named(name: &str) -> Option<usize> {
    NAMES.iter().position(|(_, names)| names.split_whitespace().any(|listed| listed == name))
}

impl Meaning {
    fn of(heading: &Heading, end: End) -> Option<Self> {
        let mut words = Vec::from_iter(heading.words.iter().map(String::as_str));
        let is_plain_end = end.first().is_none_or(|plain| heading.joined.contains(plain));
        if let [named @ .., digit] = end {
            let is_end = |word: &&str| word.len() > 1 && (FROM.contains(word) || TO.contains(word));
            let run_together = |word: &&str| {
                let mut rests =
                    named.iter().flat_map(|e| [word.strip_prefix(e), word.strip_suffix(e)]);
                rests.any(|rest| rest.and_then(part_named).is_some())
            };
            if let Some(at) = words.iter().position(|word| named.contains(word)) {
                words.remove(at);
            } else if let Some(at) = words.iter().position(run_together) {
                let word = words[at];
                let rests = named.iter().flat_map(|e| [word.strip_prefix(e), word.strip_suffix(e)]);
                words[at] = rests.flatten().find(|rest| part_named(rest).is_some())?;
            } else if words.iter().any(is_end) {
                return None;
            } else {
                words.remove(words.iter().position(|word| word == digit)?);
            }
        }
        let line = words.last().and_then(|word| word.parse().ok());
        words.truncate(words.len() - usize::from(line.is_some()));
        let line = line.unwrap_or(0);
        if matches!(words[..], [word] if BARE_NUMBERS.contains(&word)) {
            return Some(Self { part: Part::Number, line, qualifier: String::new(), is_plain_end });
        }
        let runs =
            (0..words.len()).flat_map(|a| (a + 1..=words.len().min(a + 3)).map(move |b| a..b));
        let named = runs.filter_map(|run| Some((part_named(&words[run.clone()].concat())?, run)));
        let (index, run) = named.min_by_key(|(index, run)| (*index, usize::MAX - run.len()))?;
        words.drain(run);
        if words.iter().any(|word| OTHER_KINDS.contains(word)) {
            return None;
        }
        words.retain(|word| !FILLERS.contains(word) && part_named(word).is_none());
        Some(Self { part: NAMES[index].0, line, qualifier: words.concat(), is_plain_end })
    }
}

/// How far a heading is from `address`, if it may be the main column of one.
pub(crate) fn looseness(heading: &Heading, end: End) -> Option<u32> {
    let Some(meaning) = Meaning::of(heading, end) else {
        let is_place = end.is_empty() && heading.words.iter().any(|word| word == "place");
        let is_other = heading.words.iter().any(|word| OTHER_KINDS.contains(&word.as_str()));
        return (is_place && !is_other).then(|| 6 + u32::from(heading.words.len() > 1));
    };
    let vagueness = u32::from(!meaning.is_plain_end) + 2 * u32::from(!meaning.qualifier.is_empty());
    match meaning.part {
        Part::Line if meaning.line <= 1 => Some(vagueness + meaning.line),
        Part::Postcode => Some(POSTCODE_ALONE + vagueness),
        _ => None,
    }
}

/// Whether a column holds a part of an address.
pub fn is_of_address(name: &[u8]) -> bool {
    let heading = Heading::new(name);
    Meaning::of(&heading, &[]).is_some() || looseness(&heading, &[]).is_some()
}

/// The least looseness of a table whose places are just postcodes, perhaps with house numbers.
const POSTCODE_ALONE: u32 = 8;

/// The columns of one address, in the order in which they are written.
#[derive(Clone, Debug, Default)]
pub struct AddressColumns(Vec<(Part, usize)>);

impl AddressColumns {
    /// The `main` column, and those that belong with it.
    pub fn of(header: &[impl AsRef<[u8]>], main: usize, end: End) -> Self {
        let meaning = |at: usize| Meaning::of(&Heading::new(header[at].as_ref()), end);
        let own = meaning(main);
        let (part, qualifier) = own.map_or((Part::Line, String::new()), |m| (m.part, m.qualifier));
        let others = (0..header.len()).filter(|&at| at != main).filter_map(|at| {
            let other =
                meaning(at).filter(|m| m.qualifier.is_empty() || m.qualifier == qualifier)?;
            let is_further = other.part != Part::Line || other.line > 1;
            is_further.then_some((other.part, other.line, other.qualifier != qualifier, at))
        });
        let mut all = Vec::from_iter(others.chain([(part, 0, false, main)]));
        all.sort_unstable();
        all.dedup_by_key(|&mut (part, line, ..)| (part, line));
        Self(all.into_iter().map(|(part, .., at)| (part, at)).collect())
    }

    /// All the columns of a header that was cut down to one address's.
    pub fn of_all(header: &[impl AsRef<[u8]>]) -> Self {
        let part = |name: &[u8]| {
            let mut meanings =
                [&[], FROM, TO].into_iter().map(|end| Meaning::of(&Heading::new(name), end));
            meanings.find_map(|meaning| Some(meaning?.part)).unwrap_or(Part::Line)
        };
        Self(header.iter().zip(0..).map(|(name, at)| (part(name.as_ref()), at)).collect())
    }

    /// The main column of a header that has one with a street in it.
    pub fn street_in(header: &[Vec<u8>]) -> Option<usize> {
        let fits = header.iter().zip(0..).filter_map(|(name, at)| {
            let heading = Heading::new(name);
            Meaning::of(&heading, &[]).filter(|meaning| meaning.part == Part::Line)?;
            Some((looseness(&heading, &[])?, at))
        });
        fits.min().map(|(_, at)| at)
    }

    pub fn indexes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(_, at)| at)
    }

    /// The address on one line. It is empty for a row that has lost its street, since that must not
    /// pass for its town.
    pub fn text<'r>(&self, cell: impl Fn(usize) -> &'r [u8]) -> Vec<u8> {
        let filled = |wanted: &'static [Part]| {
            let those = self.0.iter().filter(move |(part, _)| wanted.contains(part));
            those.map(|&(_, at)| cell(at).trim_ascii()).filter(|cell| !cell.is_empty())
        };
        let mut parts = Vec::from_iter(filled(&[Part::Line]).map(<[u8]>::to_vec));
        let is_position = |line: &[u8]| str::from_utf8(line).is_ok_and(route_graph::is_position);
        if parts.first().is_some_and(|line| is_position(line)) {
            return parts.remove(0);
        }
        let number = Vec::from_iter(filled(&[Part::Number, Part::Suffix])).join(&b' ');
        let has_postcode = filled(&[Part::Postcode]).next().is_some();
        let has_lines = self.0.iter().any(|&(part, _)| part == Part::Line);
        match parts.first_mut() {
            Some(_) if number.is_empty() => {}
            Some(street) => street.extend([b" ", &number[..]].concat()),
            None if has_postcode && !number.is_empty() => parts.push(number),
            None if has_postcode && !has_lines => {}
            None => return Vec::new(),
        }
        parts.extend(filled(&[Part::Suburb, Part::Town, Part::Postcode]).map(<[u8]>::to_vec));
        parts.join(&b", "[..])
    }

    pub fn location<'r>(&self, cell: impl Fn(usize) -> &'r [u8]) -> Location {
        Location::address(&self.text(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(header: &str, row: &str, end: End) -> String {
        let header = Vec::from_iter(header.split(',').map(str::as_bytes));
        let fits = header.iter().zip(0..);
        let fits = fits.filter_map(|(name, at)| Some((looseness(&Heading::new(name), end)?, at)));
        let columns = AddressColumns::of(&header, fits.min().unwrap().1, end);
        let cells = Vec::from_iter(row.split(',').map(str::as_bytes));
        String::from_utf8(columns.text(|at| cells[at])).unwrap()
    }

    #[test]
    fn the_parts_are_put_in_order_and_other_columns_left_out() {
        for (header, row, text) in [
            ("Order No,Postcode,Address Line 2,Address Line 1,Town", "7,Z,B,A,T", "A, B, T, Z"),
            ("PLZ,Ort,Straße,Hausnummer,Phone number", "Z,T,A,5,1", "A 5, T, Z"),
            ("email address,billing city,address,city,zip code", "e,X,A,T,Z", "A, T, Z"),
            ("Billing City,Shipping Street,Shipping City", "X,A,T", "A, T"),
            ("postcode,huisnummer,toevoeging", "Z,5,a", "5 a, Z"),
            ("address,city", ",T", ""),
        ] {
            assert_eq!(read(header, row, &[]), text, "{header}");
        }
    }

    #[test]
    fn each_end_of_a_trip_has_its_own() {
        for header in [
            "from_address_1,from_address_2,from_city,to_address_1,to_address_2,to_city",
            "Pickup Address,Pickup Address 2,Pickup Zip,Dropoff Address,Dropoff Address 2,Dropoff Zip",
            "fromaddress,fromcity,frompostcode,toaddress,tocity,topostcode",
            "address1,city1,zip1,address2,city2,zip2",
        ] {
            assert_eq!(read(header, "A,B,C,D,E,F", FROM), "A, B, C", "{header}");
            assert_eq!(read(header, "A,B,C,D,E,F", TO), "D, E, F", "{header}");
        }
    }
}
