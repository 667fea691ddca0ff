//! Keeps the two webhook configurations in step with the policies and the certificate.

use std::{collections::BTreeMap, str::FromStr, sync::Arc, time::Duration};

use anyhow::Context;
use axum::http::Uri;
use base64::{Engine, engine::general_purpose::STANDARD};
use futures::StreamExt;
use k8s_openapi::api::admissionregistration::v1::{MutatingWebhookConfiguration, ValidatingWebhookConfiguration};
use kube::{
    Api, Client,
    api::{DynamicObject, Patch, PatchParams},
    discovery::ApiResource,
    runtime::{WatchStreamExt, watcher},
};
use serde_json::json;
use tokio::sync::{Mutex, Notify};

use super::{State, plan};
use crate::{k8s, policy::Phase};

const NAME: &str = "tidegate";
const RETRY: Duration = Duration::from_secs(2);
/// Also what keeps two replicas that disagree from rewriting the configurations without a pause.
const SETTLE: Duration = Duration::from_millis(250);
/// A kind that is installed later may turn out to have an irregular resource name.
const REFRESH: Duration = Duration::from_secs(60);

/// The base URL at which the API server reaches this process.
#[derive(Clone, Debug)]
pub struct Endpoint {
    base: String,
    host: String,
}

impl Endpoint {
    pub fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri =
            text.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("https") && !text.contains(['?', '#', '@']));
        let host =
            uri.as_ref().and_then(Uri::host).ok_or("expected https://HOST:PORT, with no user, query or fragment")?;
        Ok(Self { base: text.trim_end_matches('/').to_owned(), host: host.trim_matches(['[', ']']).to_owned() })
    }
}

#[derive(Clone)]
pub struct Registrar(Arc<Inner>);

struct Inner {
    client: Client,
    endpoint: Endpoint,
    namespace: String,
    state: Arc<State>,
    /// The current authority, then the one before it. Locked for the whole of a write, which orders writes.
    authorities: Mutex<[Vec<u8>; 2]>,
    changed: Notify,
}

fn configurations() -> [(Phase, &'static str, ApiResource); 2] {
    [
        (Phase::Mutate, "mutate", ApiResource::erase::<MutatingWebhookConfiguration>(&())),
        (Phase::Validate, "validate", ApiResource::erase::<ValidatingWebhookConfiguration>(&())),
    ]
}

impl Registrar {
    /// Registers once, and from then on repairs whatever anyone else changes.
    pub async fn start(
        client: Client,
        endpoint: Endpoint,
        namespace: String,
        state: Arc<State>,
        authority: Vec<u8>,
    ) -> anyhow::Result<Self> {
        let authorities = Mutex::new([authority, Vec::new()]);
        let registrar =
            Self(Arc::new(Inner { client, endpoint, namespace, state, authorities, changed: Notify::new() }));
        registrar.apply().await?;
        tracing::info!(url = registrar.0.endpoint.base, "registered with the API server");
        for (_, _, resource) in configurations() {
            tokio::spawn(registrar.clone().watch(resource));
        }
        tokio::spawn(registrar.clone().keep_current());
        Ok(registrar)
    }

    pub fn host(&self) -> &str {
        self.0.endpoint.host()
    }

    pub fn follow_policies(&self) {
        self.0.changed.notify_one();
    }

    /// Publishes a new authority beside the old, and returns once the API server should know of it.
    pub async fn trust(&self, authority: &[u8]) {
        {
            let mut authorities = self.0.authorities.lock().await;
            if authorities[0] == authority {
                return;
            }
            authorities[1] = std::mem::replace(&mut authorities[0], authority.to_vec());
        }
        while !self.try_to_apply().await {
            tokio::time::sleep(RETRY).await;
        }
        tokio::time::sleep(SETTLE).await;
    }

    async fn watch(self, resource: ApiResource) {
        let api = Api::<DynamicObject>::all_with(self.0.client.clone(), &resource);
        let mut events = std::pin::pin!(
            watcher(api, watcher::Config::default().fields(&format!("metadata.name={NAME}"))).default_backoff()
        );
        while let Some(event) = events.next().await {
            match event {
                Ok(_) => self.0.changed.notify_one(),
                Err(error) => tracing::warn!(kind = resource.kind, %error, "cannot watch the registration"),
            }
        }
    }

    async fn keep_current(self) {
        let mut wait = REFRESH;
        loop {
            let _ = tokio::time::timeout(wait, self.0.changed.notified()).await;
            wait = if self.try_to_apply().await { REFRESH } else { RETRY };
            tokio::time::sleep(SETTLE).await;
        }
    }

    async fn try_to_apply(&self) -> bool {
        let applied = self
            .apply()
            .await
            .inspect_err(|error| tracing::error!(problem = format!("{error:#}"), "cannot update the registration"));
        self.0.state.metrics.note_reload("registration", applied.is_ok());
        applied.is_ok()
    }

    async fn apply(&self) -> anyhow::Result<()> {
        let Inner { client, endpoint, namespace, state, authorities, .. } = &*self.0;
        let authorities = authorities.lock().await;
        let active = state.active.load_full();
        let mut plurals = BTreeMap::new();
        for kind in plan::kinds(&active.policies).into_iter().filter(|kind| !kind.is_known()) {
            let resource =
                k8s::discover(client, &kind).await.with_context(|| format!("cannot look up the kind {kind}"))?;
            plurals.extend(resource.map(|resource| (kind, resource.plural)));
        }
        for (phase, route, resource) in configurations() {
            let mut webhooks = plan::webhooks(&active.policies, phase, &plurals, namespace);
            for webhook in &mut webhooks {
                webhook["clientConfig"] = json!({"url": format!("{}/{route}", endpoint.base), "caBundle": STANDARD.encode(authorities.concat())});
            }
            let configuration = json!({
                "apiVersion": resource.api_version,
                "kind": resource.kind,
                "metadata": {"name": NAME, "labels": {"app.kubernetes.io/name": NAME}},
                "webhooks": webhooks,
            });
            Api::<DynamicObject>::all_with(client.clone(), &resource)
                .patch(NAME, &PatchParams::apply(k8s::FIELD_MANAGER).force(), &Patch::Apply(configuration))
                .await
                .with_context(|| format!("cannot write the {} `{NAME}`", resource.kind))?;
        }
        Ok(())
    }
}
