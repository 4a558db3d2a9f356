//! A client's connection, which hyper reads and writes while a request watches for its end.

use std::collections::VecDeque;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use crate::socket::Socket;
use crate::target::{Lifted, Lifter};

/// How often slow work looks whether its client is still there.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Clones share the connection.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Connection>>);

struct Connection {
    socket: Socket,
    lifter: Lifter,
    /// What the lifter gave, and hyper has yet to read.
    unread: VecDeque<u8>,
    replies: u64,
    /// Whether hyper has written all that it had since it last read, or began a request.
    has_replied: bool,
}

impl Client {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        let (socket, (lifter, unread, replies, has_replied)) =
            (Socket::Watched(stream), Default::default());
        Ok(Self(Arc::new(Mutex::new(Connection { socket, lifter, unread, replies, has_replied }))))
    }

    /// About how many replies it has been sent.
    pub fn replies(&self) -> u64 {
        self.lock().replies
    }

    /// Whether its next request is, as far as its bytes tell, all that there is to wait for.
    pub fn is_awaited(&self) -> bool {
        self.lock().has_replied
    }

    pub fn with_socket<T>(&self, work: impl FnOnce(&mut Socket) -> T) -> T {
        work(&mut self.lock().socket)
    }

    /// Waits on a blocking socket, and says whether bytes came. The runtime will find an end again.
    pub fn receive(&self, buffer: &mut [u8]) -> bool {
        let Connection { socket, lifter, unread, has_replied, .. } = &mut *self.lock();
        let bytes = socket.receive(buffer).map_or(&[][..], |count| &buffer[..count]);
        unread.extend(lifter.feed(bytes).as_deref().unwrap_or(bytes));
        *has_replied &= bytes.is_empty();
        !bytes.is_empty()
    }

    /// Notes that a request has begun, and gives its URL if that `was_lifted`.
    pub fn begin(&self, was_lifted: bool) -> Option<Lifted> {
        let mut connection = self.lock();
        connection.has_replied = false;
        connection.lifter.lifted.take_if(|_| was_lifted)
    }

    /// Ends when the client has gone.
    ///
    /// One that has only finished sending looks the same until something is sent to it. A byte of
    /// urgent data stays out of the reply, and a closed socket answers it with a reset.
    pub async fn gone(&self) {
        let mut is_probed = false;
        loop {
            tokio::time::sleep(WATCH_INTERVAL).await;
            let connection = self.lock();
            let Ok(socket) = connection.socket.raw() else { return };
            let is_reset = match socket.peek(&mut [MaybeUninit::uninit()]) {
                Ok(0) if !std::mem::replace(&mut is_probed, true) => {
                    socket.send_out_of_band(b"\n").is_err()
                }
                Ok(_) => !matches!(socket.take_error(), Ok(None)),
                Err(error) => error.kind() != io::ErrorKind::WouldBlock,
            };
            if is_reset {
                return;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncRead for Client {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let (connection, start) = (&mut *self.lock(), buffer.filled().len());
        while connection.unread.is_empty() {
            ready!(connection.socket.poll_read(context, buffer))?;
            connection.has_replied = false;
            match connection.lifter.feed(&buffer.filled()[start..]) {
                Some(instead) => connection.unread = instead.into(),
                None => return Poll::Ready(Ok(())),
            }
            buffer.set_filled(start);
        }
        let unread = connection.unread.as_slices().0;
        let count = unread.len().min(buffer.remaining());
        buffer.put_slice(&unread[..count]);
        connection.unread.drain(..count);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Client {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut connection = self.lock();
        connection.lifter.expect_request();
        let written = connection.socket.poll_write(context, slices);
        let length: usize = slices.iter().map(|slice| slice.len()).sum();
        let is_whole = matches!(written, Poll::Ready(Ok(count)) if count == length);
        connection.replies += u64::from(is_whole && !connection.has_replied);
        connection.has_replied = is_whole;
        written
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(self.lock().socket.raw()?.shutdown(Shutdown::Write))
    }
}
