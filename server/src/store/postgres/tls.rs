//! `sslmode`, `sslrootcert`, `sslcert` and `sslkey`, with the meaning that they have for libpq.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificates::Verifier;

pub(super) struct TlsOptions {
    pub(super) mode: Option<String>,
    pub(super) roots: Option<String>,
    pub(super) certificate: Option<String>,
    pub(super) key: Option<String>,
}

/// The file that is named, or else libpq's usual one if that exists.
fn file(named: Option<String>, usual: &str) -> Option<PathBuf> {
    let usual =
        || Some(dirs::home_dir()?.join(".postgresql").join(usual)).filter(|it| it.is_file());
    named.map(PathBuf::from).or_else(usual)
}

fn read<T: PemObject>(option: &str, path: &PathBuf) -> Result<Vec<T>, String> {
    let items: Result<Vec<T>, _> = T::pem_file_iter(path).and_then(Iterator::collect);
    let cause = match items {
        Ok(items) if !items.is_empty() => return Ok(items),
        Ok(_) => "it holds nothing of that kind as unencrypted PEM".into(),
        Err(error) => error.to_string(),
    };
    Err(format!("{option} {} cannot be read: {cause}", path.display()))
}

impl TlsOptions {
    pub(super) fn settings(self) -> Result<(SslMode, MakeRustlsConnect), Box<dyn Error>> {
        let (is_named, is_system) = (self.roots.is_some(), self.roots.as_deref() == Some("system"));
        let (mode, must_verify) = match self.mode.as_deref() {
            Some("disable") => (SslMode::Disable, false),
            None | Some("allow" | "prefer") if !is_named => (SslMode::Prefer, false),
            None | Some("allow" | "prefer" | "require") => (SslMode::Require, is_system),
            Some("verify-ca" | "verify-full") => (SslMode::Require, true),
            Some(_) => {
                return Err("sslmode is disable, prefer, require, verify-ca or verify-full".into());
            }
        };
        let roots_file =
            file(self.roots, "root.crt").filter(|_| mode == SslMode::Require && !is_system);
        let roots = match &roots_file {
            Some(path) => Some(read("sslrootcert", path)?),
            None => must_verify.then(|| rustls_native_certs::load_native_certs().certs),
        };
        if roots.as_ref().is_some_and(Vec::is_empty) {
            return Err("no certificate is trusted. Name one with sslrootcert".into());
        }
        // Anyone can get a certificate that the system trusts, so then only its name proves anything.
        let checks_name = self.mode.as_deref() == Some("verify-full") || roots_file.is_none();

        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let verifier =
            Verifier { roots, checks_name, algorithms: provider.signature_verification_algorithms };
        let config = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let config =
            match file(self.certificate, "postgresql.crt").filter(|_| mode != SslMode::Disable) {
                None => config.with_no_client_auth(),
                Some(path) => {
                    let chain = read::<CertificateDer>("sslcert", &path)?;
                    let key = file(self.key, "postgresql.key")
                        .ok_or("sslcert needs its key, as sslkey")?;
                    let key = provider
                        .key_provider
                        .load_private_key(read::<PrivateKeyDer>("sslkey", &key)?.remove(0))?;
                    // The usual way checks the certificate first, and refuses one of version 1.
                    config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(
                        CertifiedKey::new(chain, key),
                    )))
                }
            };
        Ok((mode, MakeRustlsConnect::new(config)))
    }
}
