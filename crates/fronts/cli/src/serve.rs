//! `route serve`.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use route_router::{LearntSpeeds, OpenOptions};
use route_server::{Files, Host, Origin, Served, Settings};

use crate::failure::{note, usage};
use crate::maps::MapArgs;
use crate::travel;

#[derive(clap::Args, Clone)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Where to listen. Port 0 picks a free one, and 0.0.0.0 lets other machines in
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:5000")]
    listen: String,
    /// A FILE.toml to serve under the name in it, or a built-in profile to prepare at the start;
    /// repeat it for more
    #[arg(long, value_name = "PROFILE")]
    profile: Vec<String>,
    /// Speeds from `route learn`, to serve as traffic=NAME for NAME.traffic; repeat it for more
    #[arg(long, value_name = "FILE.traffic")]
    traffic: Vec<PathBuf>,
    /// Speeds and closures for every request, read again whenever the file changes: CSV with
    /// way_id,speed_kmh and perhaps direction and until, or OSRM's from_node,to_node,speed; 0 closes
    #[arg(long, value_name = "FILE.csv")]
    live: Option<PathBuf>,
    /// Write a line for each request to stderr. It has no coordinates
    #[arg(long)]
    log: bool,
    /// The same, with each request's URL, and so with its coordinates
    #[arg(long)]
    log_coordinates: bool,
    /// Map a .route file, and keep no copy of it in memory. Never write it in place while it is served
    #[arg(long)]
    mmap: bool,
    /// A site whose pages may call the server, or * for all; repeat it for more [default: only
    /// pages from this machine]
    #[arg(long, value_name = "URL|*")]
    allow_origin: Vec<Origin>,
    /// A name by which the server may be called, as behind a proxy; repeat it for more [default:
    /// localhost on a loopback address, and any name on another]
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<Host>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// How far a point may be from a usable road, unless a request gives radiuses
    #[arg(long, value_name = "METRES", default_value_t = Settings::default().max_snap_m, value_parser = metres)]
    max_snap: f64,
    /// Coordinates in one request
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_coordinates, value_parser = count())]
    max_coordinates: usize,
    /// Sources times destinations in one table
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_table_cells, value_parser = count())]
    max_table_cells: usize,
    /// The size of a request's body
    #[arg(long, value_name = "BYTES", default_value_t = Settings::default().max_body_bytes)]
    max_body: usize,
    /// Roads in a .route file, up to which a request may have what the file lacks prepared in memory
    #[arg(long, value_name = "ROADS", default_value_t = Settings::default().max_unprepared_roads)]
    max_unprepared: usize,
    /// Slow requests computed at once, in each of three size classes
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_jobs, value_parser = count())]
    max_jobs: usize,
    /// Slow requests that may wait, in each size class; more are refused with status 503
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_queue)]
    max_queue: usize,
    /// The time for an answer, waiting included
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().timeout.as_secs_f64(), value_parser = seconds)]
    timeout: f64,
    /// How long a client may be idle, or take to send its headers or its body
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::default().client_timeout.as_secs_f64(), value_parser = seconds)]
    client_timeout: f64,
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

fn metres(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&metres| metres >= 0.0).ok_or("expected 0 metres or more")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 1e6);
    seconds.ok_or("expected seconds, above 0 and up to a million")
}

impl LimitArgs {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.max_snap_m = self.max_snap;
        settings.max_coordinates = self.max_coordinates;
        settings.max_table_cells = self.max_table_cells;
        settings.max_body_bytes = self.max_body;
        settings.max_unprepared_roads = self.max_unprepared;
        settings.max_jobs = self.max_jobs;
        settings.max_queue = self.max_queue;
        settings.timeout = Duration::from_secs_f64(self.timeout);
        settings.client_timeout = Duration::from_secs_f64(self.client_timeout);
        settings
    }
}

fn served(args: &Args) -> Result<Served> {
    let profiles = args.profile.iter().map(|name| travel::profile(name, &args.map));
    let profiles: Vec<_> = profiles.collect::<Result<_>>()?;
    let traffic: Vec<_> = args.traffic.iter().map(LearntSpeeds::open).collect::<Result<_, _>>()?;
    let mut served =
        Served::from(args.map.open_with(OpenOptions::default().in_memory(!args.mmap))?);
    (served.profiles, served.traffic) = (profiles, traffic);
    served.access.origins.clone_from(&args.allow_origin);
    served.access.hosts.clone_from(&args.allow_host);
    served.check()?;
    Ok(served)
}

pub fn run(args: &Args) -> Result<()> {
    let listen = &args.listen;
    // Before the map, which can take minutes to load. Early clients wait in the backlog.
    let listener = match TcpListener::bind(listen) {
        Err(cause) if cause.kind() == ErrorKind::InvalidInput => {
            return Err(usage(format_args!(
                "--listen {listen:?}: expected HOST:PORT, such as 127.0.0.1:5000"
            )));
        }
        bound => bound.with_context(|| {
            format!("cannot listen on {listen} (--listen picks another address)")
        })?,
    };
    let address = listener.local_addr()?;
    let announce = || note(format_args!("listening on http://{address}"));
    let mut settings = args.limits.settings();
    settings.logs_urls = args.log_coordinates;
    if args.log || args.log_coordinates {
        tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
    }
    let again = args.clone();
    let reopen = move || served(&again).map_err(|error| format!("{error:#}"));
    let files = Files::new(args.map.paths.clone(), args.live.clone(), reopen);
    let first = || {
        let mut served = served(args)?;
        if address.ip().is_loopback() {
            // The operator's own name for the address.
            served.access.hosts.extend(listen.parse::<Host>());
        }
        Ok(served)
    };
    route_server::serve(first, files, listener, settings, announce)
}
