//! What an operator decides.

mod limits;

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;
use lifepool_engine::{Edges, Physics, Reading};
use lifepool_protocol::GalleryMode;

pub use limits::Limits;
pub(crate) use limits::limit_note;

/// How a server behaves.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The folder that holds its worlds. It is made if it is missing.
    pub data: PathBuf,
    /// The URL of a PostgreSQL database that holds them instead, and that other nodes may share.
    pub database: Option<String>,
    /// The host and port at which those nodes reach this one, if that is not where it listens.
    pub advertise: Option<String>,
    /// The longest side that a world may be given.
    pub max_side: u32,
    /// How long a world stays loaded and running with nobody in it.
    pub unload_after: Duration,
    /// A world that nobody visits for this long is deleted, unless an admin made it.
    pub expire_after: Option<Duration>,
    /// Opens every world. Without one, the server makes one at its first start.
    pub admin_key: Option<String>,
    /// Making, forking or uploading a world takes the admin key.
    pub only_admins_create: bool,
    /// The gallery's mode. Without one, the admin chooses it, and it is open until then.
    pub gallery: Option<GalleryMode>,
    /// Addresses that are free of the limits on rates and of those per address.
    pub exempt: Vec<Network>,
    /// Proxies whose `X-Forwarded-For` and `X-Forwarded-Host` are believed.
    pub trusted_proxies: Vec<Network>,
    /// Other sites whose pages may write and open sockets, such as `https://example.org`.
    pub allowed_origins: Vec<String>,
    /// Its public names, such as `pool.example.org`. With any, it answers to no other public name.
    pub allowed_hosts: Vec<String>,
    /// The bounds on players and on the whole server.
    pub limits: Limits,
}

impl Config {
    /// How a file is read that may become all the cells of a world with these laws.
    pub(crate) fn reading<'a>(&self, laws: &'a Physics) -> Reading<'a> {
        let endless_bytes = (laws.edges == Edges::Endless).then(|| self.limits.endless_bytes());
        Reading {
            rules: Some(&laws.rules),
            max_side: self.max_side,
            endless_bytes,
            ..Reading::default()
        }
    }

    /// The defaults, with worlds kept in `data`.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            database: None,
            advertise: None,
            max_side: 4096,
            unload_after: Duration::from_secs(30),
            expire_after: None,
            admin_key: None,
            only_admins_create: false,
            gallery: None,
            exempt: Vec::new(),
            trusted_proxies: Vec::new(),
            allowed_origins: Vec::new(),
            allowed_hosts: Vec::new(),
            limits: Limits::default(),
        }
    }

    pub(crate) fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(peer))
    }

    pub(crate) fn address_of(&self, ip: IpAddr) -> Address {
        let is_exempt = self.exempt.iter().any(|network| network.contains(ip));
        let network = match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        };
        Address { network, is_exempt }
    }
}

/// Leaves the admin key and the database's password out.
impl fmt::Debug for Config {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Config");
        fields.field("data", &self.data).field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// Where somebody connects from.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    /// In IPv6 the first 64 bits, since everyone is given all the addresses behind those.
    pub(crate) network: IpAddr,
    pub(crate) is_exempt: bool,
}

impl Address {
    /// What the limits per address count it under.
    pub(crate) fn limited(self) -> Option<IpAddr> {
        (!self.is_exempt).then_some(self.network)
    }
}

/// An address such as `10.0.0.7`, or a range such as `10.0.0.0/8`.
#[derive(Clone, Debug)]
pub struct Network(IpNet);

impl Network {
    fn contains(&self, ip: IpAddr) -> bool {
        self.0.contains(&ip.to_canonical())
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let network = text.parse().ok().or_else(|| Some(text.parse::<IpAddr>().ok()?.into()));
        network.map(Self).ok_or_else(|| "give an address or a range, such as 10.0.0.0/8".into())
    }
}
