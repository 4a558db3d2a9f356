//! Languages, and what is said at the ends of a leg.

use std::collections::HashSet;

use route_router::{Language, Modifier, Profile, Step};
use route_testkit::{AsciiMap, options};

use crate::support::{place_in_sample, sample};

fn corner() -> AsciiMap {
    AsciiMap::new(
        "
          p
        a-1-b
          q 2 r
            c
            z",
    )
    .scale(10.0)
    .way("ab", "name=Rue Haute, name:de=Hochstraße, name:en=High Street")
    .way("bc", "name=Rue Basse, name:it=")
}

fn told(language: Language, stops: &str) -> Vec<String> {
    let route = corner().route(options(Profile::Car), stops).unwrap();
    let steps = route.legs().iter().flat_map(|leg| leg.steps_in(language));
    steps.map(|step| step.instruction()).collect()
}

#[test]
fn a_language_has_its_own_sentences_and_names() {
    let first = |tag: &str| told(tag.parse().unwrap(), "ac").remove(0);
    assert_eq!(told(Language::default(), "ac")[0], "Head east on Rue Haute");
    assert_eq!(first("en-GB"), "Head east on High Street");
    assert_eq!(first("de-CH"), "Nach Osten starten auf Hochstraße");
    assert_eq!(first("fr"), "Dirigez-vous vers l’est sur Rue Haute");
    assert_eq!(first("es"), "Diríjase al este por Rue Haute");
    assert_eq!(first("pt-BR"), "Siga para leste em Rue Haute");
    assert_eq!(told("it".parse().unwrap(), "ac")[1], "Svolta a destra in Rue Basse");
}

#[test]
fn a_language_changes_nothing_but_words() {
    let map = sample();
    let mut rng = fastrand::Rng::with_seed(9);
    let shape = |step: &Step| (step.kind, step.modifier, step.exit, step.totals, step.place);
    for &profile in Profile::ALL {
        let router = map.router(options(profile)).unwrap();
        let places = |_| [(); 2].map(|()| place_in_sample(&mut rng));
        let routes: Vec<_> = (0..25).map(places).flat_map(|places| router.route(&places)).collect();
        assert!(routes.len() > 15);
        for leg in routes.iter().flat_map(|route| route.legs()) {
            let plain: Vec<_> = leg.steps().iter().map(shape).collect();
            let texts = Language::all().map(|language| {
                let steps = leg.steps_in(language);
                assert_eq!(steps.iter().map(shape).collect::<Vec<_>>(), plain);
                steps.iter().map(Step::instruction).collect::<Vec<_>>().join("\n")
            });
            let texts: HashSet<_> = texts.collect();
            assert_eq!(texts.len(), Language::all().count());
            assert!(texts.iter().all(|text| !text.contains(['{', '$', '\u{2068}'])), "{texts:?}");
        }
    }
}

#[test]
fn an_arrival_tells_a_via_point_from_the_goal_and_gives_the_side() {
    let arrivals = |stops| {
        let mut told = told(Language::default(), stops);
        told.retain(|sentence| sentence.starts_with("Arrive"));
        told
    };
    let via = "Arrive at via point 1 on Rue Haute; it is on the left";
    assert_eq!(arrivals("apz"), [via, "Arrive on Rue Basse; the goal is ahead"]);
    assert_eq!(arrivals("cp"), ["Arrive on Rue Haute; the goal is on the right"]);
    assert_eq!(arrivals("c1"), ["Arrive on Rue Haute"]);

    let route = corner().route(options(Profile::Car), "pr").unwrap();
    let steps = route.legs()[0].steps();
    assert_eq!([steps[0].modifier, steps[2].modifier], [Some(Modifier::Left); 2]);
}
