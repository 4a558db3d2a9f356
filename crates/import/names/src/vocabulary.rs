//! The words of an address that are no part of any name. All are folded.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What a word says, wherever no name takes it.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Particle,
    /// Stands beside a house number: `No. 5`, `д. 5`, `5号`.
    NumberMark,
    /// Is added to a station's name.
    Station,
    /// Comes before the number of a flat or an office.
    Unit,
    /// Comes before or after the number of a floor.
    Floor,
    /// Shows that its part of the text is a note for the driver.
    Note,
    /// A country's name, run together.
    Country,
    /// A state that follows its town without a comma, or the first word of one.
    State,
    Compass,
    /// A whole cell, run together, that says that there is no address.
    Placeholder,
}

pub const PARTICLES: &str = "the of and de del della delle dei degli di da do das dos du des la \
    le les el il al l d am an im der die den zum zur van ta tal y e";

const LISTS: [(Sense, &str); 10] = [
    (Sense::Particle, PARTICLES),
    (
        Sense::Compass,
        "n s e w ne nw se sw north south east west northeast northwest southeast southwest",
    ),
    (
        Sense::State,
        "alabama alaska arizona arkansas california colorado connecticut delaware florida georgia \
        hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts \
        michigan minnesota mississippi missouri montana nebraska nevada new ohio oklahoma oregon \
        pennsylvania rhode tennessee texas utah vermont virginia washington wisconsin wyoming \
        alberta british manitoba nova ontario quebec saskatchewan nsw vic qld tas act victoria \
        queensland tasmania",
    ),
    (Sense::NumberMark, "no nr n num number numero civico hausnr д дом буд 号 號 番 地"),
    (
        Sense::Station,
        "station stn railway rail train metro subway underground stazione estacao estacion gare \
        bahnhof asema станция метро вокзал 站 駅",
    ),
    (
        Sense::Unit,
        "flat flt apartment apartments apt appt app apto unit suite ste room rm office block bldg \
        building wohnung whg we top tur stiege zimmer aufgang appartement bat batiment escalier \
        esc porte interno int scala sc palazzina puerta pta depto dpto bloco sala lokal lok lgh \
        bus as кв квартира оф офис подъезд пом",
    ),
    (Sense::Floor, "floor fl level lvl og stock etage etg piano piso planta andar этаж эт"),
    (
        Sense::Note,
        "door bell buzzer ring knock leave please call tel phone mobile attn co fao rear upstairs \
        downstairs basement reception floor neighbour neighbor bitte klingeln bei zhd hinterhaus \
        vorderhaus eg og dg links rechts citofono presso suonare chez digicode interphone izq \
        izda izquierda dcha derecha bajo esq dto домофон",
    ),
    (
        Sense::Country,
        "uk gb gbr unitedkingdom greatbritain england wales cymru scotland northernireland ireland \
        eire us usa unitedstates unitedstatesofamerica canada australia newzealand germany \
        deutschland deu austria osterreich switzerland schweiz suisse svizzera liechtenstein \
        france italy italia ita spain espana portugal andorra malta netherlands nederland \
        thenetherlands belgium belgie belgique denmark danmark sweden sverige norway norge \
        finland suomi iceland estonia eesti latvia latvija lithuania lietuva poland polska \
        czechia czechrepublic cesko ceskarepublika slovakia slovensko hungary magyarorszag \
        slovenia slovenija croatia hrvatska serbia srbija србија romania bulgaria българия greece \
        ελλαδα turkey turkiye ukraine украіна russia россия рф israel india china 中国 japan 日本 \
        korea southkorea taiwan thailand vietnam indonesia malaysia philippines brazil brasil \
        argentina chile colombia peru southafrica egypt morocco kenya nigeria",
    ),
    (
        Sense::Placeholder,
        "na nan nil null none undefined unknown unk missing empty blank tbc tba tbd todo test \
        testing dummy sample xx xxx xxxx asdf same sameasabove asabove various other collect \
        collection pickup noaddress notknown notavailable notapplicable notprovided address \
        unbekannt keine keineangabe ka abholung selbstabholer inconnu aucun nd sconosciuto \
        nessuno ritiro desconocido ninguno desconhecido onbekend нет неизвестно самовывоз",
    ),
];

static SENSES: LazyLock<FxHashMap<&str, u16>> = LazyLock::new(|| {
    let mut senses = FxHashMap::default();
    for (sense, list) in LISTS {
        for word in list.split_whitespace() {
            *senses.entry(word).or_default() |= 1 << sense as u8;
        }
    }
    senses
});

pub fn has_sense(word: &str, sense: Sense) -> bool {
    SENSES.get(word).is_some_and(|senses| senses >> sense as u8 & 1 == 1)
}

/// The short form of a word for one of the buildings that share a number: `к` for `корпус`.
pub fn building_part(word: &str) -> Option<&'static str> {
    match word {
        "к" | "кор" | "корп" | "корпус" => Some("к"),
        "с" | "стр" | "строение" => Some("с"),
        "лит" | "литер" | "литера" => Some("лит"),
        "соор" | "сооружение" => Some("соор"),
        "k" | "korp" | "korpus" => Some("k"),
        _ => None,
    }
}
