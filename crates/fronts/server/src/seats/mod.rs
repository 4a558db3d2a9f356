//! Gives a client that sends one quick request after another a thread of its own.
//!
//! That thread waits in the read itself, which spares each request a round of the event loop. At
//! the first pause, or slow request, the connection goes back to the runtime.

mod timer;

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use crate::client::Client;
use crate::lanes::blocking;
use timer::IS_SEATED;
pub use timer::LazyTimer;

/// How long the thread waits for its client.
const PATIENCE: Duration = Duration::from_millis(20);
/// A client is brisk if it has this many replies within that time. Fewer do not repay the move.
const BRISK_REPLIES: u64 = 8;

#[derive(Clone)]
pub struct Seats(Arc<Semaphore>);

impl Seats {
    /// One for each core. On Windows a socket is of no more use once a wait on it has timed out.
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(Arc::new(Semaphore::new(if cfg!(unix) { cores } else { 0 })))
    }

    /// Runs hyper's `connection` with `client` to its end.
    pub async fn converse(self, client: Client, connection: impl Future + Send + 'static) {
        let mut connection = Box::pin(connection);
        loop {
            let (mut since, mut replies_before) = (Instant::now(), client.replies());
            let seat = poll_fn(|context| {
                if connection.as_mut().poll(context).is_ready() {
                    return Poll::Ready(None);
                }
                if client.replies() < replies_before + BRISK_REPLIES || !client.is_awaited() {
                    return Poll::Pending;
                }
                let is_brisk = since.elapsed() < PATIENCE;
                (since, replies_before) = (Instant::now(), client.replies());
                let seat = is_brisk.then(|| self.0.try_acquire().ok()).flatten();
                seat.map_or(Poll::Pending, |seat| Poll::Ready(Some(seat)))
            });
            let Some(_seat) = seat.await else { return };
            let client = client.clone();
            match blocking(move || attend(&client, connection.as_mut()).then_some(connection)).await
            {
                Some(open) => connection = open,
                None => return,
            }
        }
    }
}

/// Answers until anything but the client's next request is waited for. Says whether the connection
/// is still open.
fn attend(client: &Client, mut connection: Pin<&mut impl Future>) -> bool {
    if client.with_socket(|socket| socket.block(PATIENCE)).is_err() {
        return false;
    }
    let (woken, mut buffer) = (Arc::new(Woken::default()), [0; 4096]);
    let waker = Waker::from(woken.clone());
    let mut poll = || {
        IS_SEATED.set(true);
        let state = connection.as_mut().poll(&mut Context::from_waker(&waker));
        IS_SEATED.set(false);
        state
    };
    while poll().is_pending() {
        if !(woken.0.swap(false, Relaxed) || client.is_awaited() && client.receive(&mut buffer)) {
            return client.with_socket(|socket| socket.unblock()).is_ok();
        }
    }
    false
}

/// hyper pauses in long work, and asks to go on at once.
#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};
    use std::thread;

    use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

    use super::*;

    /// Answers each byte with whether it was read off the runtime's thread.
    async fn tell_thread(mut client: Client, runtime: thread::ThreadId) {
        let mut byte = [0];
        loop {
            let (mut buffer, mut client) = (ReadBuf::new(&mut byte), Pin::new(&mut client));
            poll_fn(|context| client.as_mut().poll_read(context, &mut buffer)).await.unwrap();
            if buffer.filled().is_empty() {
                return;
            }
            let reply = [u8::from(thread::current().id() != runtime)];
            poll_fn(|context| client.as_mut().poll_write(context, &reply)).await.unwrap();
        }
    }

    #[tokio::test]
    async fn a_client_has_its_own_thread_only_while_it_is_brisk() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let asker = thread::spawn(move || {
            let mut is_seated = |pause| {
                thread::sleep(pause);
                let mut reply = [0];
                stream.write_all(b"?").and_then(|()| stream.read_exact(&mut reply)).unwrap();
                reply == [1]
            };
            for _ in 0..2 {
                assert!((0..100_000).any(|_| is_seated(Duration::ZERO)));
                assert!((0..100).any(|_| !is_seated(3 * PATIENCE)));
            }
        });
        let accepted = listener.accept().unwrap().0;
        accepted.set_nonblocking(true).unwrap();
        let client = Client::new(accepted.try_into().unwrap()).unwrap();
        Seats::new().converse(client.clone(), tell_thread(client, thread::current().id())).await;
        asker.join().unwrap();
    }
}
