package dreamlog.projections.knowledge;

import static java.util.Objects.requireNonNull;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Sight;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.deciding.Present;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Objections;
import dreamlog.projections.reading.EntryClaim;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.text.Fingerprints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The facts and claims of memory that one viewer may see, the best evidenced first. Rejected and unsafe ones are left out. */
public final class Knowledge {
    private final List<Known> all = new ArrayList<>();
    private final Analyzer analyzer;

    public Knowledge(Present present, Texts texts, Sight sight) {
        analyzer = new Analyzer(present.input().settings().words());
        List<Known.InMemory> claims = claimsIn(present, texts);
        List<Assessment> facts = present.facts().stream()
                .filter(one -> !one.has(Obstacle.REJECTED) && !one.has(Obstacle.UNSAFE) && sight.sees(one.fact()))
                .toList();
        texts.expect(facts.stream().map(one -> one.fact().text()).toList());
        Objections objections = present.input().standing().objections();
        Set<Known.InMemory> stated = new HashSet<>();
        for (Assessment one : facts) {
            texts.find(one.fact().text())
                    .filter(text -> screened(present, one.fact().text(), text))
                    .ifPresent(text -> {
                        Optional<Span> where =
                                present.findings().stated(one.fact().text());
                        Known.InMemory claim = claims.stream()
                                .filter(other -> where.filter(other.claim().span()::overlaps)
                                                .isPresent()
                                        || other.claim().text().equals(text))
                                .findFirst()
                                .orElse(null);
                        stated.add(claim);
                        all.add(new Known(
                                text,
                                one,
                                claim,
                                within(sight, one.support()),
                                present.input().standing().voicesOf(one.fact()),
                                objections.heldAt(one.fact().fingerprint()).isPresent()));
                    });
        }
        for (Known.InMemory claim : claims) {
            if (!stated.contains(claim)) {
                List<Support.Heard> heard = within(
                        sight, present.supportOf(claim.entry(), claim.claim().span()));
                all.add(new Known(
                        claim.claim().text(),
                        null,
                        claim,
                        heard,
                        List.of(Voice.EVERYWHERE),
                        objections.heldAt(claim.entry().fingerprint()).isPresent()));
            }
        }
        all.sort(Comparator.comparing((Known known) -> !known.denials().isEmpty())
                .thenComparingInt(known -> -known.days())
                .thenComparing(known -> known.entry() == null)
                .thenComparingLong(
                        known -> known.fact() == null ? 0 : -known.fact().fact().id()));
    }

    /** The last night screened what it read, so only what is newer needs it. */
    private static boolean screened(Present present, TextId id, String text) {
        return !present.findings().unsafe(id)
                && (id.seq() < present.readUpTo() || Screen.hazardOf(text).isEmpty());
    }

    private static List<Known.InMemory> claimsIn(Present present, Texts texts) {
        List<Known.InMemory> claims = new ArrayList<>();
        for (MemoryFile file : present.input().memory()) {
            for (Entry entry : file.entries()) {
                TextId id = entry.text();
                if (id != null && file.target() != null) {
                    texts.find(id)
                            .filter(text -> screened(present, id, text))
                            .ifPresent(text -> EntryClaim.in(requireNonNull(file.target()), id, text)
                                    .forEach(claim -> claims.add(new Known.InMemory(entry, claim))));
                }
            }
        }
        return claims;
    }

    private static List<Support.Heard> within(Sight sight, Support support) {
        return support.heard().stream()
                .filter(heard -> sight.hears(heard.message().voice()))
                .toList();
    }

    public List<Known> all() {
        return all;
    }

    /** Those that hold every word. Without words, all. */
    public List<Known> matching(String words) {
        return words.isBlank()
                ? all
                : named(words).orElseGet(() -> new Search<>(analyzer, all, Known::text).matching(words));
    }

    /** What a person most likely means by these words. */
    public List<Known> meant(String words) {
        List<Known> exact = all.stream()
                .filter(known -> Fingerprints.normalised(known.text())
                        .replaceFirst("[.。]$", "")
                        .equals(Fingerprints.normalised(words).replaceFirst("[.。]$", "")))
                .toList();
        return exact.isEmpty()
                ? named(words).orElseGet(() -> new Search<>(analyzer, all, Known::text).closest(words))
                : exact;
    }

    /** A bare number is more often a word of a fact than an id. */
    private Optional<List<Known>> named(String words) {
        String ref = words.strip().replaceFirst("^#", "");
        return all.stream()
                .filter(known -> known.fact() != null
                        && known.name().equalsIgnoreCase(ref)
                        && !words.strip().matches("\\d+"))
                .findFirst()
                .map(List::of);
    }
}
