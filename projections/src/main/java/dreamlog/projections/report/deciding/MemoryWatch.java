package dreamlog.projections.report.deciding;

import dreamlog.events.Decisions.Shown;
import dreamlog.events.Decisions.Usage;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Finding.Vanished;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Watches over the memory files: how full they are, what vanished from them, and what awaits approval. It only alerts. */
final class MemoryWatch {
    private static final int GUARDED_ENTRIES = 4;
    private static final int GUARDED_CHARS = 400;
    private static final int LONG_ENTRY = 160;
    private static final int NAMED_LOSSES = 10;
    private static final Duration REMINDER = Duration.ofDays(14);

    private MemoryWatch() {}

    /** A full file is raised again only after a fortnight, or when it has grown by another five per cent. */
    static List<Usage> usage(Draft draft) {
        List<Usage> usage = new ArrayList<>();
        int full = draft.settings.whole(Setting.MEMORY_FULL_PERCENT);
        for (MemoryFile file : draft.input.memory()) {
            int limit =
                    draft.settings.get(Setting.MEMORY_LIMITS).path(file.path()).asInt(0);
            int percent = limit == 0 ? 0 : (int) Math.round(100.0 * file.chars() / limit);
            boolean pressing = full > 0 && percent >= full;
            if (file.exists()) {
                usage.add(new Usage(
                        file.path(), file.chars(), limit == 0 ? null : limit, limit == 0 ? null : percent, pressing));
            }
            int step = Math.min(percent, 100) / 5;
            if (pressing
                    && IntStream.rangeClosed(step, 20)
                            .noneMatch(
                                    fuller -> draft.resting(Buckets.PRESSURE, fuller + ":" + file.path(), REMINDER))) {
                draft.shown.add(new Shown(Buckets.PRESSURE, step + ":" + file.path()));
            }
        }
        return usage;
    }

    static void guardAgainstLoss(Draft draft) {
        double fraction = draft.settings.number(Setting.MEMORY_LOSS_FRACTION);
        // What we took out ourselves was told already.
        Set<String> ours = draft.input.proposals().changes().stream()
                .filter(proposal -> proposal.progress() == Progress.WRITTEN)
                .flatMap(proposal -> Stream.ofNullable(proposal.write()))
                .flatMap(write -> write.taken().stream())
                .map(Entry::digest)
                .collect(Collectors.toSet());
        for (MemoryFile before : draft.input.baseline()) {
            Optional<MemoryFile> now = draft.input.memory().stream()
                    .filter(file -> file.path().equals(before.path()))
                    .findAny();
            if (now.isEmpty() || (before.entries().size() < GUARDED_ENTRIES && before.chars() < GUARDED_CHARS)) {
                continue;
            }
            List<Entry> lost = new ArrayList<>();
            int rewritten = 0;
            for (Entry entry : before.entries()) {
                Vanished gone = draft.findings.vanished(entry).orElse(null);
                if (gone == null || ours.contains(entry.digest())) {
                    continue;
                }
                if (gone.survives()) {
                    rewritten++;
                } else if (gone.cutTo() > 0
                        && entry.chars() >= LONG_ENTRY
                        && gone.cutTo() < entry.chars() * (1 - 2 * fraction)) {
                    draft.alert(
                            "entry_truncated",
                            "An entry of " + before.path() + " shrank from " + entry.chars() + " to " + gone.cutTo()
                                    + " characters.",
                            List.of(),
                            "file",
                            before.path(),
                            "had_chars",
                            entry.chars(),
                            "chars",
                            gone.cutTo());
                } else {
                    lost.add(entry);
                }
            }
            int lostChars = lost.stream().mapToInt(Entry::chars).sum();
            if (!lost.isEmpty()
                    && (!now.get().exists()
                            || lost.size() > fraction * before.entries().size()
                            || lostChars > fraction * before.chars())) {
                List<TextId> named = lost.stream()
                        .map(Entry::text)
                        .filter(text -> text != null && !draft.findings.unsafe(text))
                        .limit(NAMED_LOSSES)
                        .toList();
                draft.alert(
                        "memory_loss",
                        before.path() + " lost " + lost.size() + " of its "
                                + before.entries().size() + " entries.",
                        named,
                        "file",
                        before.path(),
                        "lost",
                        lost.size(),
                        "had",
                        before.entries().size(),
                        "lost_chars",
                        lostChars,
                        "had_chars",
                        before.chars(),
                        "rewritten",
                        rewritten);
            }
        }
    }

    static void checkProbes(Draft draft) {
        for (Entry probe : draft.input.personal().getOrDefault(Setting.PROBES.key(), List.of())) {
            TextId text = probe.text();
            if (text == null || !draft.findings.has(text, Trait.PROBE_MISSING)) {
                draft.lift(Buckets.PROBE_MISSING, probe.fingerprint());
            } else if (!draft.everShown(Buckets.PROBE_MISSING, probe.fingerprint())) {
                draft.shown.add(new Shown(Buckets.PROBE_MISSING, probe.fingerprint()));
                draft.alert(
                        "probe_missing",
                        "A phrase that must stay in memory is no longer there.",
                        draft.findings.unsafe(text) ? List.of() : List.of(text));
            }
        }
    }

    /** Every chat's prompt holds these files. Each such entry is named once, by its place and never by its words. */
    static void checkSecrets(Draft draft) {
        for (MemoryFile file : draft.input.memory()) {
            List<String> places = new ArrayList<>();
            for (int index = 0; index < file.entries().size(); index++) {
                Entry entry = file.entries().get(index);
                TextId text = entry.text();
                if (text != null
                        && draft.findings.has(text, Trait.SECRET)
                        && !draft.everShown(Buckets.SECRET_IN_MEMORY, entry.fingerprint())) {
                    draft.shown.add(new Shown(Buckets.SECRET_IN_MEMORY, entry.fingerprint()));
                    places.add(Integer.toString(index + 1));
                }
            }
            if (!places.isEmpty()) {
                draft.alert(
                        Buckets.SECRET_IN_MEMORY,
                        file.path() + " seems to hold a key or a password (entry " + String.join(", ", places)
                                + "), which goes to the model with every chat. Take it out, and replace the key.",
                        List.of(),
                        "file",
                        file.path());
            }
        }
    }

    static void checkBridge(Draft draft) {
        Optional.ofNullable(draft.input.bridgeTrouble())
                .filter(trouble -> draft.settings.writesMemory())
                .ifPresent(trouble -> draft.alert(
                        Buckets.BRIDGE,
                        "Memory was not written, because the bridge to Hermes is " + trouble
                                + ". Run `dreamlog doctor`.",
                        List.of(),
                        "trouble",
                        trouble));
    }

    static void checkPendingWrites(Draft draft) {
        List<PendingWrite> pending = draft.input.pending();
        draft.count("pending_writes", pending.size());
        int oldestDays = (int) pending.stream()
                .map(PendingWrite::createdAt)
                .filter(Objects::nonNull)
                .mapToLong(at -> Duration.between(at, draft.input.now()).toDays())
                .max()
                .orElse(0);
        if (!pending.isEmpty()
                && pending.size() >= draft.settings.whole(Setting.PENDING_ALERT_MIN)
                && oldestDays >= draft.settings.whole(Setting.PENDING_ALERT_DAYS)
                && draft.showUnlessResting("pending_writes", "", REMINDER)) {
            int records = (int)
                    pending.stream().mapToInt(PendingWrite::record).distinct().count();
            draft.alert(
                    "pending_writes",
                    pending.size() + " memory writes await approval, the oldest for " + oldestDays
                            + " days. Review them with /memory pending.",
                    List.of(),
                    "count",
                    pending.size(),
                    "records",
                    records,
                    "oldest_days",
                    oldestDays);
        }
    }
}
