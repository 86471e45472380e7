//! Which request goes where, and who may make it.

use axum::extract::{DefaultBodyLimit, Request};
use axum::handler::Handler;
use axum::http::Method;
use axum::middleware::{self, Next};
use axum::routing::{MethodRouter, get, on};
use axum::{Extension, Router};
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::caller::{Caller, Front};
use super::guard::guard;
use super::services::Services;
use super::{accounts, admin, assets, entries, lobby, socket, transfer};
use crate::web::limits;
use crate::web::viewer::Need::{self, Admin, Anyone, Login, Name, User};
use crate::web::wire::Refusal;

const GET: Method = Method::GET;
const POST: Method = Method::POST;
const DELETE: Method = Method::DELETE;

/// A route that names an entry also asks whose that is.
fn board_routes() -> Vec<Route> {
    vec![
        route(GET, "/api/site", Anyone, accounts::site),
        route(GET, "/api/health", Anyone, admin::health),
        route(POST, "/api/games", Login, entries::new_game),
        route(POST, "/api/studies", User, entries::new_study),
        route(POST, "/api/import", User, transfer::import),
        route(GET, "/api/entries", Anyone, entries::list),
        route(DELETE, "/api/entries/{id}", User, entries::delete),
        route(GET, "/api/entries/{id}/socket", Anyone, socket::to_entry),
        route(GET, "/api/entries/{id}/file", Anyone, transfer::download),
        route(GET, "/api/entries/{id}/losses", Anyone, transfer::losses),
        route(POST, "/api/explore", User, entries::explore),
        route(GET, "/api/puzzles/next", User, entries::next_puzzle),
        route(POST, "/api/puzzles/{id}", User, entries::try_puzzle),
    ]
}

fn people_routes() -> Vec<Route> {
    vec![
        route(POST, "/api/register", Anyone, accounts::register),
        route(POST, "/api/sign-in", Anyone, accounts::sign_in),
        route(POST, "/api/sign-out", Anyone, accounts::sign_out),
        route(POST, "/api/guest", Anyone, accounts::become_guest),
        route(POST, "/api/account/password", User, accounts::change_password),
        route(POST, "/api/account/delete", User, accounts::delete),
        route(GET, "/api/account/games", Name, transfer::export_all),
        route(GET, "/api/users/{name}", Anyone, accounts::profile),
        route(GET, "/api/leaders", Anyone, accounts::leaders),
        route(GET, "/api/lobby/socket", Anyone, socket::to_lobby),
        route(POST, "/api/offers", User, lobby::make_offer),
        route(GET, "/api/offers/{id}", Anyone, lobby::invitation),
        route(DELETE, "/api/offers/{id}", User, lobby::drop_offer),
        route(POST, "/api/offers/{id}/accept", Login, lobby::accept),
        route(GET, "/api/admin/users", Admin, admin::users),
        route(POST, "/api/admin/users/{name}", Admin, admin::change_user),
        route(POST, "/api/admin/users/{name}/password", Admin, admin::reset_password),
        route(POST, "/api/admin/registration", Admin, admin::set_registration),
        route(GET, "/api/admin/messages", Admin, admin::messages),
        route(DELETE, "/api/admin/messages/{id}", Admin, admin::delete_message),
    ]
}

/// Every route of a site, as `GET /api/site`.
pub fn site_routes() -> Vec<String> {
    board_routes()
        .into_iter()
        .chain(people_routes())
        .map(|route| format!("{} {}", route.method, route.path))
        .collect()
}

pub fn router(services: Services) -> Router {
    let mut routes = board_routes();
    if let Front::Site { .. } = services.front {
        routes.extend(people_routes());
    }
    routes
        .into_iter()
        .fold(Router::new(), |router, route| router.route(route.path, route.handler))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(RequestBodyTimeoutLayer::new(limits::STALL_TIME))
        .layer(middleware::from_fn_with_state(services.clone(), guard))
        .with_state(services)
}

struct Route {
    method: Method,
    path: &'static str,
    handler: MethodRouter<Services>,
}

fn route<T: 'static>(
    method: Method,
    path: &'static str,
    need: Need,
    handler: impl Handler<T, Services>,
) -> Route {
    let check = move |Extension(caller): Extension<Caller>, request: Request, next: Next| async move {
        caller.viewer.require(need)?;
        Ok::<_, Refusal>(next.run(request).await)
    };
    let filter = method.clone().try_into().expect("the method is a usual one");
    Route { method, path, handler: on(filter, handler).route_layer(middleware::from_fn(check)) }
}
