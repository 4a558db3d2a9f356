//! Accepts connections until told to stop.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use futures_util::future::{Either, ok};
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;

use crate::app::{App, is_too_small_to_compress};
use crate::client::Client;
use crate::habit::Habit;
use crate::seats::{LazyTimer, Seats};
use crate::served::Served;
use crate::settings::Settings;
use crate::target::STAND_IN;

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
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        let (listener, mut stop) = (TcpListener::from_std(listener)?, Stop::new()?);
        let app = App::new(served.into(), settings);
        let mut http = http1::Builder::new();
        http.timer(LazyTimer).header_read_timeout(settings.client_timeout).half_close(true);
        let (connections, seats) = (GracefulShutdown::new(), Seats::new());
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
                    let (app, asker, habit) = (app.clone(), client.clone(), Habit::default());
                    let service = service_fn(move |request| answer(&app, &asker, &habit, request));
                    let connection = http.serve_connection(TokioIo::new(Box::pin(stream)), service);
                    tokio::spawn(seats.clone().converse(client, connections.watch(connection)));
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
fn answer(
    app: &Arc<App>,
    client: &Client,
    habit: &Habit,
    mut request: Request<Incoming>,
) -> impl Future<Output = io::Result<Response>> + use<> {
    if let Some(lifted) = client.begin(request.uri().path() == STAND_IN) {
        request.extensions_mut().insert(lifted);
    }
    let known = match app.answer_by(habit, &request) {
        Some(reply) if is_too_small_to_compress(&reply) => return Either::Left(ok(reply)),
        known => known,
    };
    request.extensions_mut().insert(habit.clone());
    let (app, client) = (app.clone(), client.clone());
    Either::Right(Box::pin(async move {
        tokio::select! {
            biased;
            reply = app.answer(request.map(Body::new), known) => Ok(reply),
            () = client.gone() => Err(io::ErrorKind::ConnectionReset.into()),
        }
    }))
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
