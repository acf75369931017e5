// Medplum's FHIR router on a loopback port. It does the searches, conditions, versions, Bundles and validation.
// This file adds what its in-memory store leaves to the host: HTTP, next links, and undoing a failed transaction.
// The first segment of a path names a store, so that every test has an empty server of its own.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import {
  getExpressionForResourceType,
  getStatus,
  globalSchema,
  indexSearchParameterBundle,
  indexStructureDefinitionBundle,
  validateResource,
} from "@medplum/core";
import { readJson } from "@medplum/definitions";
import { FhirRouter, MemoryRepository } from "@medplum/fhir-router";

for (const part of ["types", "resources"]) indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${part}.json`));
indexSearchParameterBundle(readJson("fhir/r4/search-parameters.json"));
// FHIR defines `patient` once for some thirty types, and the store would parse all of that for every resource.
for (const kind of ["MedicationRequest", "Appointment"]) {
  const parameters = globalSchema.types[kind].searchParams;
  for (const [name, one] of Object.entries(parameters)) {
    const expression = one.expression && getExpressionForResourceType(kind, one.expression);
    if (expression) parameters[name] = { ...one, expression };
  }
}

class Store extends MemoryRepository {
  undo = null;
  options = {};

  async createResource(resource) {
    validateResource(resource);
    const before = this.resources.get(resource.resourceType)?.get(resource.id);
    const stored = await super.createResource(resource);
    const kind = this.resources.get(resource.resourceType);
    this.undo?.push(() => (before ? kind.set(stored.id, before) : kind.delete(stored.id)));
    return stored;
  }

  async withTransaction(work) {
    if (this.undo || this.options.keepsParts) return work();
    this.undo = [];
    try {
      return await work();
    } catch (error) {
      for (const step of this.undo.reverse()) step();
      throw error;
    } finally {
      this.undo = null;
    }
  }

  async search(request) {
    const count = Math.min(request.count ?? 20, this.options.pageSize ?? 500);
    return super.search({ ...request, count });
  }
}

const router = new FhirRouter();
const stores = new Map();

function link(bundle, url) {
  const offset = Number(url.searchParams.get("_offset")) + (bundle?.entry?.length ?? 0);
  if (bundle?.type !== "searchset" || offset >= bundle.total) return;
  url.searchParams.set("_offset", offset);
  bundle.link = [{ relation: "next", url: url.href }];
}

async function answer(request, body) {
  const [, name, url] = request.url.match(/^\/([^/]+)\/?(.*)$/);
  const store = stores.get(name) ?? stores.set(name, new Store()).get(name);
  const base = `http://${request.headers.host}/${name}/`;
  if (url === "$set") {
    // The clinic's own doing, and so unchecked: a test can store what a real system might.
    Object.assign(store.options, body.options);
    for (const { meta, ...resource } of body.resources) {
      if (meta?.security) resource.meta = { security: meta.security };
      await MemoryRepository.prototype.createResource.call(store, resource);
    }
    return [200, {}];
  }
  const { method, headers } = request;
  const config = { transactions: true };
  const [outcome, result] = await router.handleRequest(
    { method, url, pathname: "", params: {}, query: {}, body, headers, config },
    store,
  );
  link(result, new URL(url, base));
  if (!url) result?.entry?.forEach((entry, at) => link(entry.resource, new URL(body.entry[at].request.url, base)));
  return [getStatus(outcome), result ?? outcome];
}

// The store never waits, so each request runs to its end before the next begins.
const server = createServer(async (request, response) => {
  const body = ["POST", "PUT"].includes(request.method) ? await json(request) : undefined;
  const [status, result] = await answer(request, body);
  response.writeHead(status, { "Content-Type": "application/fhir+json" }).end(JSON.stringify(result));
});
server.keepAliveTimeout = 0; // Closing an idle connection would race with the proxy's next use of it.
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
