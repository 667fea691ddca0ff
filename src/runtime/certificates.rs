//! The serving certificate in a folder: read, checked, and made where there is none.

use std::{
    fs,
    io::Write,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::{Context, bail, ensure};
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair,
    KeyUsagePurpose,
};
use rustls::{
    client::verify_server_name,
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, pem::PemObject},
    server::ParsedCertificate,
    sign::CertifiedKey,
};

const FILES: [&str; 3] = ["ca.crt", "tls.crt", "tls.key"];
/// Tells a certificate that Tidegate made, and may replace, from one that it was given.
const OWN_AUTHORITY: &str = "Tidegate self-made CA";
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const LIFETIME_DAYS: u32 = 3650;
const RENEWED_WITHIN_DAYS: u32 = 30;

pub struct Certificate {
    pub key: Arc<CertifiedKey>,
    /// What a client must trust, in PEM: `ca.crt`, or the chain itself where there is none.
    pub authority: Vec<u8>,
    pub expires: SystemTime,
    is_self_made: bool,
}

pub fn paths(folder: &Path) -> [PathBuf; 3] {
    FILES.map(|name| folder.join(name))
}

impl Certificate {
    /// The folder's certificate. A missing one is made, as is a self-made one that is ending or lacks one of `names`.
    pub fn read_or_make(folder: &Path, names: &[String]) -> anyhow::Result<Self> {
        let [_, chain, key] = paths(folder);
        if chain.exists() || key.exists() {
            let found = Self::read(folder)?;
            let is_fit = found.expires > SystemTime::now() + DAY * RENEWED_WITHIN_DAYS
                && names.iter().all(|name| found.covers(name));
            if is_fit || !found.is_self_made {
                return Ok(found);
            }
        }
        make(folder, names)
            .with_context(|| format!("cannot make a certificate in {} (--cert-dir)", folder.display()))?;
        tracing::info!(folder = %folder.display(), names = names.join(","), "made a certificate");
        Self::read(folder)
    }

    pub fn read(folder: &Path) -> anyhow::Result<Self> {
        let [authority_path, chain_path, key_path] = paths(folder);
        let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        let chain_text = read(&chain_path)?;
        let chain = certificates_in(&chain_text, &chain_path)?;
        // The parser's own error could quote the key.
        let key = PrivateKeyDer::from_pem_slice(&read(&key_path)?)
            .ok()
            .with_context(|| format!("{} holds no PEM private key", key_path.display()))?;
        let (_, leaf) = x509_parser::parse_x509_certificate(&chain[0])
            .with_context(|| format!("{} is malformed", chain_path.display()))?;
        let expires = leaf.validity().not_after.to_datetime().into();
        let is_self_made =
            leaf.issuer().iter_common_name().any(|name| name.as_str().is_ok_and(|name| name == OWN_AUTHORITY));
        let key = CertifiedKey::from_der(chain.clone(), key, &rustls::crypto::aws_lc_rs::default_provider())
            .with_context(|| format!("{} is not the key of {}", key_path.display(), chain_path.display()))?;
        let authority = if authority_path.exists() { read(&authority_path)? } else { chain_text };
        certificates_in(&authority, &authority_path)?;
        Ok(Self { key: Arc::new(key), authority: only_certificates(&authority), expires, is_self_made })
    }

    /// Fails where a client that calls `host` would refuse the certificate.
    pub fn check(&self, host: Option<&str>) -> anyhow::Result<()> {
        ensure!(
            self.expires > SystemTime::now(),
            "tls.crt has expired; renew it, or remove it and tls.key to have one made"
        );
        match host {
            Some(host) if !self.covers(host) => bail!("tls.crt is not valid for {host}; reissue it with that name"),
            _ => Ok(()),
        }
    }

    fn covers(&self, name: &str) -> bool {
        let leaf = self.key.cert.first().and_then(|leaf| ParsedCertificate::try_from(leaf).ok());
        leaf.zip(ServerName::try_from(name).ok()).is_some_and(|(leaf, name)| verify_server_name(&leaf, &name).is_ok())
    }
}

fn certificates_in(text: &[u8], path: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let found: Vec<_> = CertificateDer::pem_slice_iter(text).collect::<Result<_, _>>().unwrap_or_default();
    ensure!(!found.is_empty(), "{} holds no PEM certificate", path.display());
    Ok(found)
}

/// The bundle is published, and some tools write the key into the same file.
fn only_certificates(text: &[u8]) -> Vec<u8> {
    const END: &str = "-----END CERTIFICATE-----";
    let text = String::from_utf8_lossy(text);
    let blocks =
        text.match_indices("-----BEGIN CERTIFICATE-----").filter_map(|(start, _)| text[start..].split_once(END));
    blocks.flat_map(|(block, _)| format!("{block}{END}\n").into_bytes()).collect()
}

/// The authority's key is dropped after its one use, so nothing can be signed with it again.
fn make(folder: &Path, names: &[String]) -> anyhow::Result<()> {
    let named = |common_name: &str, names: &[String]| {
        let mut params = CertificateParams::new(names)?;
        params.distinguished_name.push(DnType::CommonName, common_name);
        // Backdated for clients whose clocks are behind.
        params.not_before = (SystemTime::now() - DAY).into();
        params.not_after = (SystemTime::now() + DAY * LIFETIME_DAYS).into();
        anyhow::Ok(params)
    };
    let mut authority = named(OWN_AUTHORITY, &[])?;
    authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    authority.key_usages = vec![KeyUsagePurpose::KeyCertSign];
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;
    let mut leaf = named("tidegate", names)?;
    leaf.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    leaf.use_authority_key_identifier_extension = true;
    let key = KeyPair::generate()?;
    let texts = [authority.pem(), leaf.signed_by(&key, &authority)?.pem(), key.serialize_pem()];

    fs::create_dir_all(folder)?;
    for (path, (text, mode)) in paths(folder).iter().zip(texts.iter().zip([0o644, 0o644, 0o600])) {
        let draft = path.with_added_extension("new");
        fs::OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(true)
            .mode(mode)
            .open(&draft)?
            .write_all(text.as_bytes())?;
        fs::rename(draft, path)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_self_made_certificate_is_kept_until_it_lacks_a_name() {
        let folder = tempfile::tempdir().unwrap();
        let open = |name: &str| Certificate::read_or_make(folder.path(), &[name.to_owned()]).unwrap();
        let first = open("old.ops.svc");
        assert_eq!(open("old.ops.svc").authority, first.authority);
        let renamed = open("new.ops.svc");
        assert_ne!(renamed.authority, first.authority);
        assert!(renamed.covers("new.ops.svc") && !renamed.covers("old.ops.svc"));
    }

    #[test]
    fn a_given_certificate_is_never_replaced_and_its_key_never_published() {
        let folder = tempfile::tempdir().unwrap();
        let given = rcgen::generate_simple_self_signed(["old.ops.svc".to_owned()]).unwrap();
        let [_, chain, key] = paths(folder.path());
        fs::write(chain, given.signing_key.serialize_pem() + &given.cert.pem()).unwrap();
        fs::write(key, given.signing_key.serialize_pem()).unwrap();
        let read = Certificate::read_or_make(folder.path(), &["new.ops.svc".to_owned()]).unwrap();
        assert_eq!(read.authority, given.cert.pem().into_bytes());
        assert!(read.check(Some("new.ops.svc")).unwrap_err().to_string().contains("not valid for new.ops.svc"));
    }
}
