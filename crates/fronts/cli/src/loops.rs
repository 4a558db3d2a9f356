//! `route loop`.

use anyhow::Result;
use route_router::settings::Request;
use route_router::{LoopLength, LoopOptions, NoticeKind, Profile, Route};

use crate::failure::{note, tell};
use crate::find::Given;
use crate::output::OutputArgs;
use crate::route::{check_format_holds, with_sample_advice};
use crate::settings::{Flags, LOOP};
use crate::travel::TravelArgs;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("how_long").required(true))]
#[command(mut_arg("profile", |arg| arg.help(
    "bike, racing, gravel, mtb, foot, hike, any other that `route profile` lists, or a FILE.toml [default: bike]"
)))]
pub struct Args {
    /// Where it starts and ends: a name or an address, or lat,lon as you would paste it
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,
    /// How long it is to be, in kilometres
    #[arg(long, group = "how_long", value_name = "N", allow_negative_numbers = true, value_parser = figure)]
    km: Option<f64>,
    /// How long it is to take
    #[arg(long, group = "how_long", value_name = "N", allow_negative_numbers = true, value_parser = figure)]
    minutes: Option<f64>,
    /// The direction in which it is to lie: degrees from north, or such as NE [default: the best]
    #[arg(long, value_name = "DIRECTION", allow_negative_numbers = true, value_parser = LoopOptions::parse_heading)]
    heading: Option<f64>,
    /// Another number gives other loops
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    flags: Flags<LOOP>,
    #[command(flatten)]
    output: OutputArgs,
}

fn figure(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "expected a number with no unit, such as 25 or 7.5")
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.resolve(Route::FORMATS, args.travel.inputs())?;
    let from = Given::new([("--from", args.from.as_str())])?;
    let Request { options, extras, alternatives } =
        args.travel.request_by(Profile::Bike, &args.flags)?;
    check_format_holds(output.format, &extras, alternatives)?;
    let length = args.km.map(LoopLength::Kilometres).or(args.minutes.map(LoopLength::Minutes));
    let mut wanted = LoopOptions::new(length.expect("the group is required"));
    (wanted.heading, wanted.seed, wanted.alternatives) = (args.heading, args.seed, alternatives);
    wanted.check()?;
    let map = args.travel.map.open()?;
    let router = args.travel.router(&map, options)?;
    let start = from.locate(&map, &args.travel.map)?.remove(0);
    let loops =
        router.loops(start, &wanted).map_err(|error| with_sample_advice(error, &args.travel))?;
    if !output.is_text_on_terminal() {
        // What --from was taken for has been said.
        tell(
            loops[0]
                .route
                .notices()
                .iter()
                .filter(|notice| notice.kind() != NoticeKind::Approximate),
        );
    }
    if loops.len() <= alternatives {
        note("no further loop is both good enough and different enough");
    }
    output.write(|out| Ok(loops.write(output.format, out, &extras)?))
}
