//! A client's connection, with the two things that hyper leaves undone: it gives up on a client
//! that stops reading, and it lets a URL hold a bare backtick.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// Most polylines hold a backtick, and curl sends it as it is. OSRM takes that, and hyper would
/// refuse the request, so it becomes this character, which no polyline holds.
pub const BACKTICK_STAND_IN: u8 = b'!';

pub struct Socket {
    stream: TcpStream,
    reading: Reading,
    patience: Duration,
    stalled: Option<Pin<Box<Sleep>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    NextRequest,
    RequestLine,
    Rest,
}

impl Socket {
    pub fn new(stream: TcpStream, patience: Duration) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { stream, reading: Reading::NextRequest, patience, stalled: None })
    }

    fn replace_backticks(&mut self, bytes: &mut [u8]) {
        if self.reading == Reading::NextRequest {
            // After "100 Continue" comes a body, which must stay as it is.
            let is_request = bytes.starts_with(b"GET /") || bytes.starts_with(b"POST /");
            self.reading = if is_request { Reading::RequestLine } else { Reading::Rest };
        }
        for byte in bytes {
            match *byte {
                _ if self.reading == Reading::Rest => break,
                b'\n' => self.reading = Reading::Rest,
                b'`' => *byte = BACKTICK_STAND_IN,
                _ => {}
            }
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.replace_backticks(&mut buffer.filled_mut()[start..]);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        if written.is_ready() {
            (self.reading, self.stalled) = (Reading::NextRequest, None);
            return written;
        }
        let patience = self.patience;
        let stalled = self.stalled.get_or_insert_with(|| Box::pin(sleep(patience)));
        stalled.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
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

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
