//! `ApplicationDomain`.

use acetate_avm2::{Args, Class, Domain, NativeClass, Object, Result, State, Value, Vm, field, native};

/// The fewest bytes that a domain's memory may have.
const LEAST_MEMORY: usize = 1024;

/// What a domain takes, for good.
const DOMAIN_BYTES: usize = 256;

struct Wrapped(Domain);

impl State for Wrapped {}

pub static APPLICATION_DOMAIN: NativeClass = NativeClass::new(
    "final class flash.system.ApplicationDomain",
    &[
        field("static readonly MIN_DOMAIN_MEMORY_LENGTH: uint = 1024"),
        native("new(parentDomain: ApplicationDomain = null)", |vm, this, args| {
            vm.reserve(DOMAIN_BYTES)?;
            let parent = args.object(0).and_then(|parent| domain_of(vm, parent));
            let domain = vm.new_domain(parent.unwrap_or(Domain::SYSTEM));
            vm.set_state(this, Wrapped(domain));
            Ok(Value::UNDEFINED)
        }),
        native("static get currentDomain(): ApplicationDomain", |vm, _, _| {
            new_application_domain(vm, vm.caller_domain())
        }),
        native("get parentDomain(): ApplicationDomain", |vm, this, _| {
            // Scripts never see the player's own domain.
            let parent = vm.parent_domain(own(vm, this)).filter(|&parent| parent != Domain::SYSTEM);
            parent.map_or(Ok(Value::NULL), |parent| new_application_domain(vm, parent))
        }),
        native("getDefinition(name: String): Object", |vm, this, args| {
            let name = vm.non_null(args.string(0), "definitionName")?;
            vm.definition(own(vm, this), &vm.text(name))
        }),
        native("hasDefinition(name: String): Boolean", |vm, this, args| {
            Ok(args.string(0).is_some_and(|name| vm.has_definition(own(vm, this), &vm.text(name))).into())
        }),
        native("getQualifiedDefinitionNames(): Vector.<String>", |vm, this, _| {
            let names = vm.definition_names(own(vm, this)).into_iter().map(|name| vm.string(name)).collect();
            vm.new_vector(Class::STRING, names).map(Value::from)
        }),
        native("get domainMemory(): ByteArray", |vm, this, _| Ok(vm.domain_memory(own(vm, this)).into())),
        native("set domainMemory(memory: ByteArray): void", set_memory),
    ],
);

/// An `ApplicationDomain` for a domain. As in Flash, each is a new object.
pub fn new_application_domain(vm: &mut Vm, domain: Domain) -> Result<Value> {
    let class = vm.class(&APPLICATION_DOMAIN);
    let object = vm.allocate(class)?;
    vm.set_state(object, Wrapped(domain));
    Ok(object.into())
}

/// The domain that an `ApplicationDomain` stands for.
pub fn domain_of(vm: &Vm, object: Object) -> Option<Domain> {
    Some(vm.state::<Wrapped>(object)?.0)
}

fn own(vm: &Vm, this: Object) -> Domain {
    domain_of(vm, this).unwrap_or(Domain::SYSTEM)
}

fn set_memory(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    if vm.bytes(args.value(0)).is_some_and(|bytes| bytes.data.len() < LEAST_MEMORY) {
        return Err(vm.plain_error(1504, &[]));
    }
    vm.set_domain_memory(own(vm, this), args.object(0));
    Ok(Value::UNDEFINED)
}
