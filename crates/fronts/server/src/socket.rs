//! A connection's socket, on which either the runtime waits or a thread of its own.

use std::io::{self, IoSlice, Read};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

pub enum Socket {
    Watched(TcpStream),
    /// Nothing wakes a task that it leaves pending.
    Blocking(std::net::TcpStream),
    /// It could not be handed over, and is closed.
    Lost,
}

impl Socket {
    /// Takes it from the runtime. Each read or write then waits for up to `patience`.
    pub fn block(&mut self, patience: Duration) -> io::Result<()> {
        let Self::Watched(stream) = std::mem::replace(self, Self::Lost) else { return Err(lost()) };
        let stream = stream.into_std()?;
        stream.set_read_timeout(Some(patience))?;
        stream.set_write_timeout(Some(patience))?;
        stream.set_nonblocking(false)?;
        *self = Self::Blocking(stream);
        Ok(())
    }

    /// Gives it back.
    pub fn unblock(&mut self) -> io::Result<()> {
        let Self::Blocking(stream) = std::mem::replace(self, Self::Lost) else {
            return Err(lost());
        };
        stream.set_nonblocking(true)?;
        *self = Self::Watched(TcpStream::from_std(stream)?);
        Ok(())
    }

    pub fn raw(&self) -> io::Result<SockRef<'_>> {
        match self {
            Self::Watched(stream) => Ok(stream.into()),
            Self::Blocking(stream) => Ok(stream.into()),
            Self::Lost => Err(lost()),
        }
    }

    /// Waits for bytes, if it blocks.
    pub fn receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self.raw()?).read(buffer)
    }

    /// One that blocks is read only by [`Socket::receive`], when nothing else is left to do.
    pub fn poll_read(
        &mut self,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        match self {
            Self::Watched(stream) => Pin::new(stream).poll_read(context, buffer),
            _ => Poll::Pending,
        }
    }

    pub fn poll_write(
        &mut self,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let Self::Watched(stream) = self {
            return Pin::new(stream).poll_write_vectored(context, slices);
        }
        match self.raw()?.send_vectored(slices) {
            Err(error) if is_passing(&error) => Poll::Pending,
            outcome => Poll::Ready(outcome),
        }
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

fn lost() -> io::Error {
    io::ErrorKind::NotConnected.into()
}
