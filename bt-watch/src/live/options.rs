use std::net::IpAddr;

use crate::address::Address;

/// Where the live page is served, and how far back it reaches.
///
/// It serves 16 requests at a time, and gives each five seconds to come and five to be read. It answers only to `localhost`, an IP
/// address or a name that you allow, and never to a page from elsewhere. So no web site can read it through a visitor's browser.
#[derive(Clone, Debug)]
#[must_use]
pub struct Live {
    pub(super) address: Address,
    pub(super) memory_limit: usize,
    hosts: Vec<String>,
}

impl Live {
    /// On a port of loopback, or on a `SocketAddr`.
    pub fn new(address: impl Into<Address>) -> Self {
        Self { address: address.into(), memory_limit: 8 << 20, hosts: vec!["localhost".into()] }
    }

    /// Bounds the history; the default is 8 MiB. Each request in progress may hold a copy, as JSON.
    pub fn memory_limit(self, memory_limit: usize) -> Self {
        Self { memory_limit, ..self }
    }

    /// Also answers to a name such as `robot.local`, without a port.
    pub fn allow_host(mut self, name: impl Into<String>) -> Self {
        self.hosts.push(name.into());
        self
    }

    /// Any port will do, as one may be forwarded.
    pub(super) fn answers_to(&self, host: &str) -> bool {
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.hosts.iter().any(|host| host.eq_ignore_ascii_case(name))
    }
}
