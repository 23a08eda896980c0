//! Checks a database server's certificate as libpq does.
//!
//! That accepts more than the web does, and PostgreSQL's own manual tells how to make such
//! certificates: those of version 1, and those that give their host only as the common name.

use std::net::IpAddr;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::verify_server_cert_signed_by_trust_anchor;
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, NameConstraints, SubjectAltName};
use x509_cert::{Certificate, Version};

#[derive(Debug)]
pub(super) struct Verifier {
    /// Nothing in the modes that only encrypt.
    pub(super) roots: Option<Vec<CertificateDer<'static>>>,
    pub(super) checks_name: bool,
    pub(super) algorithms: WebPkiSupportedAlgorithms,
}

fn parse(certificate: &CertificateDer) -> Result<Certificate, Error> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding.into())
}

fn public_key(certificate: &Certificate) -> SubjectPublicKeyInfoDer<'static> {
    certificate.tbs_certificate.subject_public_key_info.to_der().unwrap_or_default().into()
}

fn is_signed(
    by: &Certificate,
    message: &[u8],
    signature: &[u8],
    algorithms: &[&dyn SignatureVerificationAlgorithm],
) -> bool {
    let key = public_key(by);
    webpki::RawPublicKeyEntity::try_from(&key).is_ok_and(|key| {
        algorithms.iter().any(|it| key.verify_signature(*it, message, signature).is_ok())
    })
}

fn is_current(certificate: &Certificate, now: UnixTime) -> bool {
    let validity = certificate.tbs_certificate.validity;
    let [from, to] =
        [validity.not_before, validity.not_after].map(|it| it.to_unix_duration().as_secs());
    (from..=to).contains(&now.as_secs())
}

/// The common name counts only if there is no alternative name of the host's kind.
fn is_for(certificate: &Certificate, host: &ServerName) -> bool {
    let (fields, host) = (&certificate.tbs_certificate, host.to_str().to_ascii_lowercase());
    let (ip, mut has_own_kind) = (host.parse::<IpAddr>().ok(), false);
    let matches = |name: &[u8]| match (name.strip_prefix(b"*."), host.split_once('.')) {
        (Some(parent), Some((_, own))) => parent.eq_ignore_ascii_case(own.as_bytes()),
        _ => name.eq_ignore_ascii_case(host.as_bytes()),
    };
    let Ok(alternatives) = fields.get::<SubjectAltName>() else { return false };
    for name in alternatives.into_iter().flat_map(|(_, names)| names.0) {
        let (is_own_kind, is_match) = match (name, ip) {
            (GeneralName::DnsName(name), ip) => (ip.is_none(), matches(name.as_bytes())),
            (GeneralName::IpAddress(it), Some(IpAddr::V4(ip))) => {
                (true, it.as_bytes() == ip.octets())
            }
            (GeneralName::IpAddress(it), Some(IpAddr::V6(ip))) => {
                (true, it.as_bytes() == ip.octets())
            }
            _ => (false, false),
        };
        if is_match {
            return true;
        }
        has_own_kind |= is_own_kind;
    }
    let common_name =
        fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|it| it.oid == COMMON_NAME);
    !has_own_kind && common_name.is_some_and(|name| matches(name.value.value()))
}

impl Verifier {
    /// For a certificate of version 1, which the library refuses. Each of `between` must be the
    /// issuer of the one before it, and may have no constraints, which we do not check.
    fn leads_to_a_root(&self, own: Certificate, between: &[CertificateDer], now: UnixTime) -> bool {
        let has_issued = |issuer: &Certificate, issued: &Certificate| {
            let (fields, signature) = (&issued.tbs_certificate, issued.signature.raw_bytes());
            issuer.tbs_certificate.subject == fields.issuer
                && is_current(issuer, now)
                && fields
                    .to_der()
                    .is_ok_and(|it| is_signed(issuer, &it, signature, self.algorithms.all))
                && matches!(issuer.tbs_certificate.get::<NameConstraints>(), Ok(None))
        };
        let may_issue = |issuer: &Certificate, depth: usize| {
            let constraints = issuer.tbs_certificate.get::<BasicConstraints>().ok().flatten();
            constraints.is_some_and(|(_, it)| {
                it.ca && it.path_len_constraint.is_none_or(|most| depth <= most.into())
            })
        };
        let roots: Vec<_> =
            self.roots.iter().flatten().filter_map(|root| parse(root).ok()).collect();
        let (mut last, mut issuers) =
            (own, between.iter().map_while(|it| parse(it).ok()).enumerate());
        while !roots.iter().any(|root| has_issued(root, &last)) {
            match issuers
                .next()
                .filter(|(depth, it)| may_issue(it, *depth) && has_issued(it, &last))
            {
                Some((_, issuer)) => last = issuer,
                None => return false,
            }
        }
        true
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer,
        between: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let own = parse(shown)?;
        if !is_current(&own, now) {
            return Err(CertificateError::Expired.into());
        }
        if self.checks_name && !is_for(&own, name) {
            let advice = "To skip that check, use sslmode=verify-ca with sslrootcert";
            return Err(Error::General(format!(
                "the certificate is not for {}. {advice}",
                name.to_str()
            )));
        }
        match own.tbs_certificate.version {
            // A self-signed server shows one of the roots itself, which is no chain.
            _ if roots.contains(shown) => {}
            Version::V3 => {
                let mut store = RootCertStore::empty();
                store.add_parsable_certificates(roots.iter().cloned());
                verify_server_cert_signed_by_trust_anchor(
                    &shown.try_into()?,
                    &store,
                    between,
                    now,
                    self.algorithms.all,
                )?;
            }
            _ if self.leads_to_a_root(own, between, now) => {}
            _ => return Err(CertificateError::UnknownIssuer.into()),
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms =
            self.algorithms.mapping.iter().find(|(scheme, _)| *scheme == signed.scheme);
        match is_signed(
            &parse(shown)?,
            message,
            signed.signature(),
            algorithms.map_or(&[], |it| it.1),
        ) {
            true => Ok(HandshakeSignatureValid::assertion()),
            false => Err(CertificateError::BadSignature.into()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        shown: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(
            message,
            &public_key(&parse(shown)?),
            signed,
            &self.algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
