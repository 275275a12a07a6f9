//! What ROS's environment variables ask of a node. Each is obeyed or refused, since one that is ignored could send goals to
//! another robot.

use std::env;
use std::path::Path;

use super::distribution::BUILT_FOR;
use crate::failure::SetupError;
use crate::options::{Middleware, Options};

/// The ports of a higher domain do not fit in 16 bits.
const LAST_DOMAIN: u16 = 232;

/// Variables that cannot be obeyed whatever they hold, with the reason.
const FOR_FAST_DDS: [(&str, &str); 5] = [
    ("ROS_DISCOVERY_SERVER", "bt-ros2 cannot use a discovery server"),
    ("ROS2_EASY_MODE", "bt-ros2 cannot use a discovery server"),
    ("FASTDDS_ENVIRONMENT_FILE", "the file may name a discovery server, which bt-ros2 cannot use"),
    ("FASTRTPS_DEFAULT_PROFILES_FILE", UNREAD_PROFILE),
    ("FASTDDS_DEFAULT_PROFILES_FILE", UNREAD_PROFILE),
];
const UNREAD_PROFILE: &str = "a DDS profile may limit which nodes are found, and bt-ros2 cannot read one";

/// Fast DDS loads these from the working directory unasked.
const DEFAULT_PROFILES: [&str; 2] = ["DEFAULT_FASTRTPS_PROFILES.xml", "DEFAULT_FASTDDS_PROFILES.xml"];

pub struct Settings {
    pub domain_id: u16,
    pub is_localhost_only: bool,
    pub is_cyclone: bool,
}

impl Settings {
    pub fn read(options: &Options) -> Result<Self, SetupError> {
        check_distribution()?;
        let installed = installed_middleware()?;
        let middleware = Some(options.middleware).filter(|chosen| *chosen != Middleware::FromEnvironment).or(installed);
        if installed != Some(Middleware::Cyclone) {
            check_fast_dds()?;
        }
        if installed != Some(Middleware::FastDds) {
            allow_only("CYCLONEDDS_URI", &[], UNREAD_PROFILE)?;
        }
        allow_only("ROS_SECURITY_ENABLE", &["false", "0"], "bt-ros2 can neither authenticate nor encrypt")?;
        Ok(Self {
            domain_id: domain_id(options)?,
            is_localhost_only: is_localhost_only()?,
            is_cyclone: middleware == Some(Middleware::Cyclone),
        })
    }
}

/// As in ROS, a variable that is empty counts as unset.
fn value(variable: &str) -> String {
    env::var_os(variable).unwrap_or_default().to_string_lossy().into_owned()
}

fn invalid(variable: &str, advice: &str) -> SetupError {
    SetupError::of_setting(&format!("{variable}={}", value(variable)), advice)
}

fn unsupported(variable: &str, reason: &str) -> SetupError {
    invalid(variable, &format!("{reason}. To join the network without it, unset it for this program"))
}

fn allow_only(variable: &str, harmless: &[&str], reason: &str) -> Result<(), SetupError> {
    let value = value(variable);
    if value.is_empty() || harmless.contains(&&*value) { Ok(()) } else { Err(unsupported(variable, reason)) }
}

fn check_distribution() -> Result<(), SetupError> {
    let advice = match &*value("ROS_DISTRO") {
        name if name.is_empty() || name == BUILT_FOR.as_str() => return Ok(()),
        name @ ("humble" | "jazzy" | "kilted") => {
            format!("Give bt-ros2 `default-features = false, features = [\"{name}\"]`")
        }
        _ => "bt-ros2 can be built for humble, jazzy or kilted".into(),
    };
    Err(invalid("ROS_DISTRO", &format!("this program is built for {BUILT_FOR}. {advice}")))
}

fn installed_middleware() -> Result<Option<Middleware>, SetupError> {
    match &*value("RMW_IMPLEMENTATION") {
        "" => Ok(None),
        "rmw_fastrtps_cpp" | "rmw_fastrtps_dynamic_cpp" => Ok(Some(Middleware::FastDds)),
        "rmw_cyclonedds_cpp" => Ok(Some(Middleware::Cyclone)),
        _ => Err(unsupported("RMW_IMPLEMENTATION", "bt-ros2 talks only to Fast DDS and Cyclone DDS")),
    }
}

fn check_fast_dds() -> Result<(), SetupError> {
    for (variable, reason) in FOR_FAST_DDS {
        allow_only(variable, &[], reason)?;
    }
    // What follows a `?` only tunes the transport.
    if !["", "DEFAULT", "UDPv4"].contains(&value("FASTDDS_BUILTIN_TRANSPORTS").split('?').next().unwrap_or_default()) {
        return Err(unsupported("FASTDDS_BUILTIN_TRANSPORTS", "bt-ros2 has only UDP over IPv4"));
    }
    match DEFAULT_PROFILES.into_iter().find(|file| Path::new(file).exists()) {
        Some(file) if !value("SKIP_DEFAULT_XML_FILE").starts_with('1') => Err(SetupError::of_setting(
            &format!("./{file}"),
            &format!("{UNREAD_PROFILE}. To join the network without it, set SKIP_DEFAULT_XML_FILE=1"),
        )),
        _ => Ok(()),
    }
}

fn domain_id(options: &Options) -> Result<u16, SetupError> {
    let advice = format!("a domain is a number from 0 to {LAST_DOMAIN}");
    match options.domain_id {
        Some(id @ ..=LAST_DOMAIN) => Ok(id),
        Some(id) => Err(SetupError::of_setting(&format!("Options::domain_id = {id}"), &advice)),
        None => parse_as_c_does(value("ROS_DOMAIN_ID").trim())
            .filter(|id| *id <= LAST_DOMAIN)
            .ok_or_else(|| invalid("ROS_DOMAIN_ID", &advice)),
    }
}

/// ROS reads the domain with `strtoul`, so `010` is domain 8 to every other node.
fn parse_as_c_does(text: &str) -> Option<u16> {
    match text.as_bytes() {
        [] => Some(0),
        [b'0', b'x' | b'X', ..] => u16::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => u16::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

fn is_localhost_only() -> Result<bool, SetupError> {
    const RANGE: &str = "ROS_AUTOMATIC_DISCOVERY_RANGE";
    let is_range_local = match &*value(RANGE) {
        "" | "SUBNET" | "SYSTEM_DEFAULT" => false,
        "LOCALHOST" => true,
        "OFF" => return Err(invalid(RANGE, "no leaf could find its server. For this machine alone, write LOCALHOST")),
        _ => return Err(invalid(RANGE, "write LOCALHOST, SUBNET or SYSTEM_DEFAULT")),
    };
    match &*value("ROS_LOCALHOST_ONLY") {
        // ROS then ignores the range and the static peers.
        "1" => Ok(true),
        "" | "0" => allow_only("ROS_STATIC_PEERS", &[], "bt-ros2 cannot look for nodes at given addresses")
            .map(|()| is_range_local),
        _ => Err(invalid("ROS_LOCALHOST_ONLY", "write 1 or 0")),
    }
}
