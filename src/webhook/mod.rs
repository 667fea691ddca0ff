//! `tidegate webhook`: answers the API server's admission reviews.

mod metrics;
mod plan;
mod registration;
mod reload;
mod review;
mod routes;

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Context as _;
use arc_swap::ArcSwap;
use metrics::{Metrics, RuleCounters};
pub use registration::Endpoint;
use registration::Registrar;
use tokio::{net::TcpListener, sync::Semaphore};

use crate::{
    k8s::{self, caches::Caches},
    policy::{PolicySet, context::Context},
    runtime::{
        admin,
        certificates::{self, Certificate},
        files::Stamp,
        policies::PolicyFiles,
        server::{self, CurrentCertificate},
        shutdown::Shutdown,
    },
};

pub struct Settings {
    pub policies: PolicyFiles,
    pub listen: SocketAddr,
    pub admin_listen: SocketAddr,
    pub cert_dir: PathBuf,
    /// Names for a self-made certificate, beside loopback's and the registered one.
    pub certificate_names: Vec<String>,
    pub register: Option<Endpoint>,
    /// Tidegate's own, which the registration leaves out.
    pub namespace: String,
    pub drain_delay: Duration,
}

/// What requests share.
struct State {
    active: ArcSwap<Active>,
    context: Arc<ArcSwap<Context>>,
    client: Option<kube::Client>,
    metrics: Metrics,
    /// Turns at the work that is too heavy for the threads that serve connections.
    heavy_work: Arc<Semaphore>,
}

/// The policies in force.
struct Active {
    policies: PolicySet,
    counters: RuleCounters,
}

impl Active {
    fn new(policies: PolicySet) -> Self {
        Self { counters: RuleCounters::new(&policies), policies }
    }
}

pub async fn run(settings: Settings) -> anyhow::Result<()> {
    let shutdown = Shutdown::on_signals()?;
    let policy_stamp = Stamp::of(&settings.policies.paths);
    let policies = reload::load(&settings.policies)?;
    let listener = TcpListener::bind(settings.listen)
        .await
        .with_context(|| format!("cannot listen on {} (--listen)", settings.listen))?;
    let certificate = open_certificate(&settings)?;
    let certificate_stamp = Stamp::of(&certificates::paths(&settings.cert_dir));
    let (metrics, registry) = Metrics::new();
    metrics.note_policies(&policies);
    metrics.note_certificate(&certificate);
    let readiness = admin::serve(settings.admin_listen, registry).await?;

    let client = if settings.register.is_some() || k8s::is_in_pod() { Some(k8s::connect().await?) } else { None };
    let context = Arc::new(ArcSwap::default());
    let mut caches = client.clone().map(|client| Caches::new(client, Arc::clone(&context)));
    if let Some(caches) = &mut caches {
        readiness
            .set_unready(format!("listing what the policies read: {}", caches.unfilled(policies.reads()).join(", ")));
        if shutdown.requested.run_until_cancelled(caches.fill(policies.reads())).await.is_none() {
            return Ok(());
        }
    }
    let heavy_work = Arc::new(Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)));
    let state = Arc::new(State {
        active: ArcSwap::from_pointee(Active::new(policies)),
        context,
        client: client.clone(),
        metrics,
        heavy_work,
    });

    let served = Arc::new(CurrentCertificate(ArcSwap::new(Arc::clone(&certificate.key))));
    let stop = {
        let (requested, readiness) = (shutdown.requested.clone(), readiness.clone());
        async move {
            requested.cancelled().await;
            readiness.set_unready("shutting down");
            tracing::info!("draining");
            // Requests keep coming until the Service's endpoints have moved on.
            tokio::time::sleep(settings.drain_delay).await;
        }
    };
    let address = listener.local_addr()?;
    let serving = tokio::spawn(server::serve(
        listener,
        server::acceptor(Arc::clone(&served))?,
        routes::router(Arc::clone(&state)),
        stop,
    ));

    let registrar = match client.zip(settings.register.clone()) {
        Some((client, endpoint)) => Some(
            Registrar::start(client, endpoint, settings.namespace.clone(), Arc::clone(&state), certificate.authority)
                .await?,
        ),
        None => None,
    };
    tokio::spawn(reload::policies(settings.policies, policy_stamp, Arc::clone(&state), caches, registrar.clone()));
    tokio::spawn(reload::certificate(settings.cert_dir, certificate_stamp, state, served, registrar));
    if !shutdown.requested.is_cancelled() {
        readiness.set_ready();
    }
    tracing::info!(%address, "serving admission reviews");
    shutdown.forced.run_until_cancelled(serving).await.transpose()?;
    Ok(())
}

fn open_certificate(settings: &Settings) -> anyhow::Result<Certificate> {
    let host = settings.register.as_ref().map(Endpoint::host);
    let mut names = ["localhost", "127.0.0.1", "::1"].map(str::to_owned).to_vec();
    names.extend(host.map(str::to_owned).into_iter().chain(settings.certificate_names.iter().cloned()));
    let certificate = Certificate::read_or_make(&settings.cert_dir, &names)?;
    certificate.check(host)?;
    Ok(certificate)
}
