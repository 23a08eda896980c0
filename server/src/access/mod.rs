//! Who somebody is, and what they may do.

mod admin;
mod caller;
mod policy;
mod secrets;

pub(crate) use admin::AdminKey;
pub(crate) use caller::{Caller, Credentials, SessionId, Visitor};
pub(crate) use policy::{AccessPolicy, ModerationRecord};
pub(crate) use secrets::{KeyDigest, fingerprint, new_key, new_keys, token};
