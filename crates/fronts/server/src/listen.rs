//! Accepts connections until told to stop.

use std::io;
use std::time::Duration;

use axum::response::Response;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

use crate::app::endpoints;
use crate::client::Client;
use crate::reload::Files;
use crate::request_line::PLACEHOLDER;
use crate::served::Served;
use crate::settings::Settings;

/// How long to wait for connections to close when there are no descriptors for another.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);
/// How long requests under way may take after a signal. Supervisors commonly kill after 10 s.
const GRACE: Duration = Duration::from_secs(5);

/// Serves a map until SIGTERM or Ctrl-C, then lets requests under way finish.
///
/// `first` opens the map for the first time. `on_ready` is called once a signal would be handled.
pub fn serve<E: From<io::Error> + From<route_router::Error>>(
    first: impl FnOnce() -> Result<Served, E>,
    files: Files,
    listener: std::net::TcpListener,
    settings: Settings,
    on_ready: impl FnOnce(),
) -> Result<(), E> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Runtime::new()?;
    // A large map takes a while to open, and a reload that is asked for meanwhile must not kill it.
    let mut hangup = runtime.block_on(async { Hangup::new() })?;
    let mut served = first()?;
    served.access.listening_on(listener.local_addr()?.ip());
    let (current, followers) = files.start(served, settings)?;
    let outcome = runtime.block_on(async {
        let (listener, mut stop) = (TcpListener::from_std(listener)?, Stop::new()?);
        let app = endpoints(current);
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(settings.client_timeout).half_close(true);
        let connections = GracefulShutdown::new();
        on_ready();
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = stop.signalled() => break,
                () = hangup.signalled() => {
                    followers.force();
                    continue;
                }
            };
            match accepted.and_then(|(stream, _)| Client::new(stream)) {
                Ok(client) => {
                    let mut stream = TimeoutStream::new(client.clone());
                    stream.set_write_timeout(Some(settings.client_timeout));
                    let app = app.clone();
                    let service = service_fn(move |http| answer(app.clone(), client.clone(), http));
                    let connection = http.serve_connection(TokioIo::new(Box::pin(stream)), service);
                    tokio::spawn(connections.watch(connection));
                }
                Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
            }
        }
        drop(listener);
        tokio::select! {
            _ = tokio::time::timeout(GRACE, connections.shutdown()) => {}
            () = stop.signalled() => {}
        }
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

/// Gives up on a request, which stops its work, when its client has gone.
async fn answer(
    app: axum::Router,
    client: Client,
    mut http: Request<Incoming>,
) -> io::Result<Response> {
    if http.uri().path() == PLACEHOLDER
        && let Some(url) = client.take_raw_url()
    {
        http.extensions_mut().insert(url);
    }
    tokio::select! {
        biased;
        Ok(reply) = app.oneshot(http) => Ok(reply),
        () = client.gone() => Err(io::ErrorKind::ConnectionReset.into()),
    }
}

#[cfg(unix)]
struct Stop([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Stop {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]))
    }

    async fn signalled(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Stop(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Stop {
    fn new() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn signalled(&mut self) {
        self.0.recv().await;
    }
}

#[cfg(unix)]
struct Hangup(tokio::signal::unix::Signal);

#[cfg(unix)]
impl Hangup {
    fn new() -> io::Result<Self> {
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()).map(Self)
    }

    async fn signalled(&mut self) {
        self.0.recv().await;
    }
}

#[cfg(windows)]
struct Hangup;

#[cfg(windows)]
impl Hangup {
    fn new() -> io::Result<Self> {
        Ok(Self)
    }

    async fn signalled(&mut self) {
        std::future::pending().await
    }
}
