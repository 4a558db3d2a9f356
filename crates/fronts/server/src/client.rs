//! A client's connection, which hyper reads and writes while a request watches for its end.

use std::collections::VecDeque;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use crate::request_line::{RawUrl, UrlFilter};

/// How often slow work looks whether its client is still there.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Clones share the connection.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Connection>>);

struct Connection {
    stream: TcpStream,
    filter: UrlFilter,
    /// What the filter gave, and hyper has yet to read.
    unread: VecDeque<u8>,
}

impl Client {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        let connection =
            Connection { stream, filter: UrlFilter::default(), unread: VecDeque::new() };
        Ok(Self(Arc::new(Mutex::new(connection))))
    }

    /// The URL of the current request, if hyper was given a placeholder for it.
    pub fn take_raw_url(&self) -> Option<RawUrl> {
        self.lock().filter.raw_url.take()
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
            let socket = SockRef::from(&connection.stream);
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
            ready!(Pin::new(&mut connection.stream).poll_read(context, buffer))?;
            match connection.filter.feed(&buffer.filled()[start..]) {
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
        connection.filter.expect_request();
        Pin::new(&mut connection.stream).poll_write_vectored(context, slices)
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

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.lock().stream).poll_shutdown(context)
    }
}
