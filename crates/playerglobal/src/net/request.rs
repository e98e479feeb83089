//! `URLRequest`, and asking the host to open one.

use acetate_avm2::{Args, NativeClass, Object, Package, Result, Value, Vm, field, native};
use acetate_player::price;

use crate::constants::{constants_class, one_of, text_of_field};
use crate::inert::{idle, keep_arguments};

pub static URL_REQUEST: NativeClass = NativeClass::new(
    "final class flash.net.URLRequest",
    &[
        field("property url: String"),
        field("property contentType: String"),
        field("property data: Object"),
        field("property digest: String"),
        field("property requestHeaders: Array"),
        field("private var verb: String = 'GET'"),
        native("new(url: String = null)", |vm, this, args| {
            let headers = vm.new_array(Vec::new());
            vm.set_field(this, "requestHeaders", headers)?;
            vm.set_field(this, "url", args.value(0)).map(Value::from)
        }),
        native("get method(): String", |vm, this, _| Ok(vm.field(this, "verb"))),
        native("set method(value: String): void", |vm, this, args| {
            one_of(vm, args.string(0), "method", &[("GET", ()), ("get", ()), ("POST", ()), ("post", ())])?;
            vm.set_field(this, "verb", args.value(0)).map(Value::from)
        }),
        idle(
            "useRedirectedURL(sourceRequest: URLRequest, wholeURL: Boolean = false, pattern = null, \
             replace: String = null): void",
        ),
    ],
);

pub static URL_REQUEST_HEADER: NativeClass = NativeClass::new(
    "final class flash.net.URLRequestHeader",
    &[
        field("var name: String"),
        field("var value: String"),
        native("new(name: String = '', value: String = '')", keep_arguments),
    ],
);

pub static URL_REQUEST_METHOD: NativeClass = constants_class!("flash.net.URLRequestMethod" {
    DELETE = "DELETE", GET = "GET", HEAD = "HEAD", OPTIONS = "OPTIONS", POST = "POST", PUT = "PUT",
});

pub static NAVIGATION: Package = Package {
    name: "flash.net",
    members: &[
        native("navigateToURL(request: URLRequest, window: String = null): void", navigate),
        native("sendToURL(request: URLRequest): void", |vm, _, args| {
            url_of(vm, args.object(0))?;
            vm.core.unsupported("sending data");
            Ok(Value::UNDEFINED)
        }),
    ],
};

/// The address of a `URLRequest` argument. Under GET its data is the query.
pub fn url_of(vm: &mut Vm, request: Option<Object>) -> Result<String> {
    vm.spend(price::REQUEST)?;
    let request = vm.non_null(request, "request")?;
    let url = vm.field(request, "url").as_string();
    let url = vm.non_null(url, "url")?;
    let url = vm.text(url);
    let data = vm.field(request, "data");
    if data.is_null() || !text_of_field(vm, request, "verb").eq_ignore_ascii_case("get") {
        return Ok(url);
    }
    let query = vm.to_text(data)?;
    let joint = if url.contains('?') { '&' } else { '?' };
    Ok(if query.is_empty() { url } else { format!("{url}{joint}{query}") })
}

fn navigate(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let url = url_of(vm, args.object(0))?;
    let window = args.string(1).map_or_else(|| "_blank".into(), |window| vm.text(window));
    vm.core.open_url(&url, &window);
    Ok(Value::UNDEFINED)
}
