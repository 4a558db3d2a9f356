//! Kinds of place as people ask for them: `pharmacy`, `Tankstelle`.

use std::sync::LazyLock;

use route_graph::{Groups, Point, turn_angle};
use rustc_hash::FxHashMap;

use crate::gazetteer::Gazetteer;
use crate::kinds::Kind;
use crate::words::{Word, joined};

/// On each line, the values of a main tag, and then other words for them, folded and run together.
/// Any other value is found by its own words.
const SYNONYMS: &str = "\
pharmacy chemist: drugstore apotheke farmacia pharmacie apotheek apteekki apotek apteka аптека 薬局;\
fuel: petrol petrolstation gas gasstation fillingstation tankstelle benzinaio distributore \
gasolinera stationservice tankstation huoltoasema азс заправка;\
charging_station: charger evcharger evcharging ladestation ladesaule;\
supermarket: grocery groceries supermarkt supermercato supermercado supermarche супермаркет;\
convenience: conveniencestore cornershop コンビニ;\
toilets: toilet wc restroom publictoilet toilette toiletten bagno aseos туалет;\
atm: cashmachine cashpoint geldautomat bancomat cajero multibanco банкомат;\
bank: banca banco banque pankki банк;\
hospital: krankenhaus ospedale hopital ziekenhuis sairaala больница 病院;\
doctors clinic: doctor gp surgery arzt medico medecin;\
dentist: zahnarzt dentista dentiste;\
school: schule scuola escuela escola ecole koulu школа;\
kindergarten: nursery kita asilo;\
library: bibliothek bucherei biblioteca bibliotheque kirjasto библиотека;\
post_office: postamt ufficiopostale correos correios почта;\
police: policestation polizei polizia policia полиция;\
cafe: coffee coffeeshop caffe kahvila кафе;\
restaurant: ristorante restaurante ravintola ресторан;\
fast_food: takeaway imbiss;\
pub bar: kneipe;\
bakery: backerei panetteria panaderia padaria boulangerie;\
hotel: albergo hotelli гостиница отель;\
parking: carpark parkplatz parkhaus parcheggio aparcamiento estacionamento парковка;\
place_of_worship: church mosque synagogue temple;\
drinking_water: waterfountain trinkwasser;\
bus_stop: bushaltestelle haltestelle fermata;\
station: railwaystation trainstation;\
aerodrome: airport flughafen aeroporto aeropuerto aeroport аэропорт;\
museum: museo musee museu музеи;\
playground: spielplatz;\
bicycle: bikeshop fahrradladen;\
car_repair: mechanic autowerkstatt;\
veterinary: vet tierarzt";

/// What people put around a kind of place.
const FILLERS: [&str; 9] = ["nearest", "closest", "nearby", "near", "me", "in", "a", "the", "at"];

/// The places that are worth finding though they have no name, and what to call them.
const UNNAMED: &str = "pharmacy fuel charging_station supermarket convenience toilets atm bank \
    hospital doctors dentist school kindergarten library post_office police cafe restaurant bakery \
    parking drinking_water";

static VALUES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = SYNONYMS.split(';').filter_map(|line| line.split_once(':'));
    let entries = lines.flat_map(|(values, others)| {
        let words = others.split_whitespace().chain(values.split(' '));
        words.map(move |word| (word, values))
    });
    entries.collect()
});

pub fn name_for_unnamed(category: &str) -> Option<&'static str> {
    UNNAMED.split_whitespace().find(|&listed| listed == category)
}

pub fn is_filler(word: &Word) -> bool {
    FILLERS.contains(&&*word.folded)
}

/// The places of each category. It is made when a kind of place is first asked for.
pub struct Categories {
    /// By the category's note.
    entries: Groups<u32>,
}

/// The note of each category, by its words run together.
pub struct CategoryNames(FxHashMap<String, u32>);

impl CategoryNames {
    pub fn of(gazetteer: &Gazetteer) -> Self {
        // Categories are the first notes, before any house number.
        let notes = (1..gazetteer.notes.count() as u32).map(|note| (gazetteer.note(note), note));
        let is_word = |text: &str| text.bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
        let notes = notes.take(MOST_CATEGORIES).filter(|(text, _)| is_word(text));
        Self(notes.map(|(text, note)| (text.replace('_', ""), note)).collect())
    }

    /// The notes of the categories that some words ask for.
    pub fn meant_by(&self, words: &[Word]) -> Vec<u32> {
        let text = joined(words);
        let singular = text.strip_suffix("ies").map(|stem| format!("{stem}y"));
        let forms = [Some(&*text), singular.as_deref(), text.strip_suffix('s')];
        let notes = forms.into_iter().flatten().map(|form| {
            let values = VALUES.get(form).copied().unwrap_or(form).split(' ');
            Vec::from_iter(values.filter_map(|value| self.0.get(&value.replace('_', "")).copied()))
        });
        notes.into_iter().find(|notes| !notes.is_empty()).unwrap_or_default()
    }
}

/// No map has more, and the notes after them need not be read.
const MOST_CATEGORIES: usize = 5000;

impl Categories {
    pub fn of(gazetteer: &Gazetteer) -> Self {
        let entries = (0..gazetteer.entries.len() as u32).filter_map(|at| {
            let entry = gazetteer.entry(at);
            let is_place = matches!(entry.kind(), Kind::Place | Kind::Station);
            (is_place && !entry.is_region()).then_some((entry.category, at))
        });
        Self { entries: Groups::from_pairs(gazetteer.notes.count(), entries) }
    }

    /// Up to `count` entries: the nearest, or without `near` the most important.
    pub fn best(&self, gazetteer: &Gazetteer, note: u32, near: &[Point], count: usize) -> Vec<u32> {
        let scales = Vec::from_iter(near.iter().map(|at| (at, at.lat().to_radians().cos())));
        let away = |entry: u32| {
            let point = gazetteer.entry(entry).point;
            let squares = scales.iter().map(|(near, scale)| {
                let east = turn_angle(near.lon(), point.lon()) * scale;
                ((near.lat() - point.lat()).powi(2) + east * east).to_bits()
            });
            (squares.min(), entry)
        };
        let mut all = Vec::from_iter(self.entries[note].iter().map(|&entry| away(entry)));
        if all.len() > count {
            all.select_nth_unstable(count);
            all.truncate(count);
        }
        all.sort_unstable();
        all.into_iter().map(|(_, entry)| entry).collect()
    }
}
