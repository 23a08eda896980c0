//! `sslmode` and `sslrootcert`, with the meaning that they have for `psql`.

use std::error::Error;
use std::sync::Arc;

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

pub(super) fn settings(
    mode: Option<&str>,
    roots_file: Option<&str>,
) -> Result<(SslMode, MakeRustlsConnect), Box<dyn Error>> {
    let (mode, verifies) = match mode {
        Some("disable") => (SslMode::Disable, false),
        None | Some("allow" | "prefer") if roots_file.is_none() => (SslMode::Prefer, false),
        None | Some("allow" | "prefer" | "require") => (SslMode::Require, roots_file.is_some()),
        Some("verify-ca" | "verify-full") => (SslMode::Require, true),
        Some(_) => return Err("sslmode is disable, prefer, require or verify-full".into()),
    };
    let roots = match roots_file {
        _ if !verifies => Vec::new(),
        None | Some("system") => rustls_native_certs::load_native_certs().certs,
        Some(path) => CertificateDer::pem_file_iter(path)
            .and_then(Iterator::collect)
            .map_err(|error| format!("sslrootcert {path} cannot be read: {error}"))?,
    };
    let (provider, mut store) =
        (Arc::new(crypto::aws_lc_rs::default_provider()), RootCertStore::empty());
    store.add_parsable_certificates(roots.iter().cloned());
    let chains =
        || WebPkiServerVerifier::builder_with_provider(store.into(), provider.clone()).build();
    let chains = verifies.then(chains).transpose();
    let verifier = Verifier {
        chains: chains.map_err(|_| "no certificate is trusted. Name one with sslrootcert")?,
        roots,
        algorithms: provider.signature_verification_algorithms,
    };
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    Ok((mode, MakeRustlsConnect::new(config.with_no_client_auth())))
}

#[derive(Debug)]
struct Verifier {
    /// Nothing in the modes that only encrypt.
    chains: Option<Arc<WebPkiServerVerifier>>,
    /// A self-signed server shows one of these itself, which is no chain.
    roots: Vec<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer,
        between: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match &self.chains {
            Some(chains) if !self.roots.contains(shown) => {
                chains.verify_server_cert(shown, between, name, ocsp, now)
            }
            _ => Ok(ServerCertVerified::assertion()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, shown, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, shown, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
