//! Keeps DDS from hearing other machines.
//!
//! `rustdds` listens on every interface, even when it announces itself on loopback alone. Linux hands such a socket the multicast
//! of any group that *another* program has joined, so `rustdds` would hear a robot on the network, and answer it. It does not lend
//! its sockets out, so they are found here by their ports.

use std::os::fd::RawFd;
use std::{fs, io};

use filedescriptor::FileDescriptor;
use socket2::{SockRef, Type};

pub fn listen_only_there(domain_id: u16, participant_id: u16) -> io::Result<()> {
    // RTPS's ports for discovery and for data: two that the domain shares, and two of the participant's own.
    let shared = 7400 + 250 * u32::from(domain_id);
    let own = shared + 10 + 2 * u32::from(participant_id);
    let ports = [shared, shared + 1, own, own + 1];

    for descriptor in open_sockets()? {
        let socket = SockRef::from(&descriptor);
        let port = socket.local_addr().ok().and_then(|address| address.as_socket_ipv4()).map(|address| address.port());
        if port.is_some_and(|port| ports.contains(&port.into()))
            && socket.r#type()? == Type::DGRAM
            // An earlier node of this program has bound its own, and only root may do that twice.
            && socket.device()?.is_none()
        {
            socket.bind_device(Some(b"lo"))?;
        }
    }
    Ok(())
}

/// Files are passed over before they are duplicated, since closing a duplicate would release the program's locks on the file.
fn open_sockets() -> io::Result<impl Iterator<Item = FileDescriptor>> {
    Ok(fs::read_dir("/proc/self/fd")?.flatten().filter_map(|entry| {
        let number: RawFd = entry.file_name().to_str()?.parse().ok()?;
        let is_socket = fs::read_link(entry.path()).ok()?.to_str()?.starts_with("socket:");
        is_socket.then(|| FileDescriptor::dup(&number).ok())?
    }))
}
