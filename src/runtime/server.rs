//! HTTP/1.1 over TLS, with a certificate that can change and a graceful end.

use std::{sync::Arc, time::Duration};

use arc_swap::ArcSwap;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use rustls::{
    ServerConfig,
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio::{net::TcpListener, time::timeout};
use tokio_rustls::TlsAcceptor;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// Longer than the API server's 90 seconds, so that it is the one to close an idle connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
/// The longest that the API server waits for a webhook.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(30);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct CurrentCertificate(pub ArcSwap<CertifiedKey>);

impl ResolvesServerCert for CurrentCertificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.load_full())
    }
}

pub fn acceptor(certificate: Arc<CurrentCertificate>) -> Result<TlsAcceptor, rustls::Error> {
    let builder = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    Ok(Arc::new(builder.with_safe_default_protocol_versions()?.with_no_client_auth().with_cert_resolver(certificate))
        .into())
}

/// Accepts connections until `stop` completes, then lets the requests under way finish.
pub async fn serve(listener: TcpListener, acceptor: TlsAcceptor, routes: Router, stop: impl Future<Output = ()>) {
    let connections = GracefulShutdown::new();
    let mut stop = std::pin::pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let (socket, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                continue;
            }
        };
        let (acceptor, service, watcher) =
            (acceptor.clone(), TowerToHyperService::new(routes.clone()), connections.watcher());
        tokio::spawn(async move {
            let _ = socket.set_nodelay(true);
            match timeout(HANDSHAKE_TIMEOUT, acceptor.accept(socket)).await {
                Ok(Ok(stream)) => {
                    let mut http = http1::Builder::new();
                    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT);
                    if let Err(error) = watcher.watch(http.serve_connection(TokioIo::new(stream), service)).await {
                        tracing::debug!(%peer, %error, "connection ended");
                    }
                }
                // Most often a client that does not trust the certificate, which an operator needs to hear of.
                Ok(Err(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    tracing::warn!(%peer, %error, "TLS handshake failed")
                }
                _ => tracing::debug!(%peer, "TLS handshake abandoned"),
            }
        });
    }
    drop(listener);
    if timeout(DRAIN_TIMEOUT, connections.shutdown()).await.is_err() {
        tracing::warn!("gave up waiting for open requests");
    }
}
