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

use crate::app::app;
use crate::client::Client;
use crate::request_line::PLACEHOLDER;
use crate::served::Served;
use crate::settings::Settings;

/// How long to wait for connections to close when there are no descriptors for another.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);
/// How long requests under way may take after a signal. Supervisors commonly kill after 10 s.
const GRACE: Duration = Duration::from_secs(5);

/// Serves a map until SIGTERM or Ctrl-C, then lets requests under way finish.
///
/// `on_ready` is called once a signal would be handled.
pub fn serve(
    served: impl Into<Served>,
    listener: std::net::TcpListener,
    settings: Settings,
    on_ready: impl FnOnce(),
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut served = served.into();
    served.access.listening_on(listener.local_addr()?.ip());
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        let (listener, mut stop) = (TcpListener::from_std(listener)?, Stop::new()?);
        let app = app(served, settings);
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(settings.client_timeout).half_close(true);
        let connections = GracefulShutdown::new();
        on_ready();
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                () = stop.signalled() => break,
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
