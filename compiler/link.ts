import { compareText } from "./diagnostic.ts";
import type {
  ActorSource,
  Area,
  DeclaredEvent,
  Feature,
  FragmentSource,
  MachineSource,
  Model,
  Source,
} from "./model.ts";
import { isId, toId } from "./names.ts";
import { usesOf } from "./outline.ts";

type DraftFeature = Omit<Feature, "source"> & { source: Feature["source"]; machines: MachineSource[] };
type DraftArea = Omit<Area, "source"> & { source: Area["source"]; fragments: FragmentSource[] };

export function link(unsorted: readonly Source[]): Model {
  const sources = unsorted.toSorted((a, b) => compareText(a.path, b.path));
  const features = new Map<string, DraftFeature>();
  const machines = new Map<string, MachineSource>();
  const actors = new Map<string, ActorSource>();
  const areas = new Map<string, DraftArea>();
  const duplicates: Model["duplicates"][number][] = [];
  const doubtful = new Set<string>();
  let system: Model["system"];
  let hidesFiles = false;

  const claims = (id: string, path: string): boolean => {
    const first = features.get(id) ?? machines.get(id) ?? actors.get(id);
    if (first) {
      duplicates.push({ id, path, firstPath: first.path });
      doubtful.add(id);
    }
    return !first;
  };
  const featureOf = (id: string): DraftFeature => {
    if (!features.has(id)) {
      const path = `model/${id}/feature.md`;
      claims(id, path);
      if (!isId(id)) doubtful.add(toId(id));
      features.set(id, { id, path, source: undefined, machines: [] });
    }
    return features.get(id)!;
  };
  const areaOf = (id: string, path: string): DraftArea =>
    areas.get(id) ?? areas.set(id, { id, path, source: undefined, fragments: [] }).get(id)!;

  // A source's role decides the kind of its document, which is what the casts below say.
  for (const source of sources) {
    const { role, path, outline } = source;
    if (role.kind === "system") system = source as Model["system"];
    else if (role.kind === "feature") featureOf(role.id).source = source as Feature["source"];
    else if (role.kind === "stray") {
      doubtful.add(role.stem).add(toId(role.stem));
      hidesFiles ||= outline.diagnostics.some(({ code }) => code === "unreadable-file");
    } else if (role.kind === "fragment" || role.kind === "area") {
      const id = role.kind === "fragment" ? role.area : role.id;
      const isWholeArea = role.kind === "fragment" && role.isWholeArea;
      const area = areaOf(id, isWholeArea ? path : `requirements/${id}/area.md`);
      if (role.kind === "area" && area.source) duplicates.push({ id, path: area.path, firstPath: path });
      if (role.kind === "area" || isWholeArea) area.source = source as Area["source"];
      if (role.kind === "fragment") area.fragments.push(source as FragmentSource);
    } else {
      const feature = role.kind === "machine" ? featureOf(role.feature) : undefined;
      if (outline.isOpaque) doubtful.add(role.id);
      if (!claims(role.id, path)) continue;
      if (feature) {
        machines.set(role.id, source as MachineSource);
        feature.machines.push(source as MachineSource);
      } else actors.set(role.id, source as ActorSource);
    }
  }
  const isInDoubt = (id: string): boolean =>
    doubtful.has(id) || (hidesFiles && !machines.has(id) && !actors.has(id));
  return {
    sources,
    system,
    features,
    machines,
    actors,
    areas,
    duplicates,
    isInDoubt,
    ...linkEvents(actors, machines),
  };
}

function linkEvents(actors: Model["actors"], machines: Model["machines"]): Pick<Model, "events" | "wiring"> {
  const events = new Map<string, Omit<DeclaredEvent, "isReceived"> & { isReceived: boolean }>();
  let number = 0;
  const declare = (owner: ActorSource | MachineSource): DeclaredEvent[] => {
    const declared: DeclaredEvent[] = [];
    for (const outline of owner.outline.events) {
      // Joined, not added: V8 finds a key faster when it is in one piece.
      const ref = [owner.role.id, outline[0]].join(".");
      const event = {
        ref,
        owner,
        index: declared.length,
        number: number++,
        isBound: outline[1],
        isReceived: false,
      };
      events.set(ref, event);
      declared.push(event);
    }
    return declared;
  };
  actors.forEach(declare);
  const sources = [...machines.values()];
  const wiring = sources.map(declare).map((declares, index) => {
    const source = sources[index]!;
    const uses: (DeclaredEvent | undefined)[] = [];
    const refs = usesOf(source.outline);
    for (let use = 0; use < refs.length; use++) {
      const event = events.get(refs[use]!);
      if (event) event.isReceived = true;
      uses.push(event);
    }
    return { source, declares, uses };
  });
  return { events, wiring };
}
