use std::io;
use std::net::{Ipv4Addr, SocketAddr};

/// Where a server listens. A port alone is on loopback, and port 0 is any that is free.
///
/// There is no password. Whoever can reach a [`SocketAddr`] that you name can read labels, source text, notes and values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub(crate) SocketAddr);

impl Address {
    pub(crate) fn cannot_listen(self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot listen on {}: {error}", self.0))
    }
}

impl From<u16> for Address {
    fn from(port: u16) -> Self {
        Self((Ipv4Addr::LOCALHOST, port).into())
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self(address)
    }
}
