package dreamlog.replay.past;

import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Mention;
import dreamlog.events.NightEvent.FindingsRecorded;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.Recorded;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.Nights;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the pairs of a message and a fact by the night on which they were news. */
final class Tallies {
    private final List<NightTally> nights = new ArrayList<>();
    private final Set<TextId> factTexts = new HashSet<>();
    /** The rules' confirmations in the window, for a veto to point to. */
    private final Map<Pair, Mention> confirming = new HashMap<>();

    private final Set<Pair> vetoed = new HashSet<>();
    private final List<Mention> observed = new ArrayList<>();
    private final List<Mention> inShadow = new ArrayList<>();
    private final Set<Pair> countedByRules = new HashSet<>();
    private final Set<Long> readByModel = new HashSet<>();
    private final List<Long> learned = new ArrayList<>();
    private final Consumer<Recorded> closings = Nights.each(this::close);
    private Settings settings = new Settings(Map.of());
    private List<Long> sent = List.of();
    private @Nullable FindingsRecorded findings;

    private record Pair(TextId fact, long message, boolean confirms) {
        static Pair of(Mention mention) {
            return new Pair(mention.subject(), mention.message(), mention.confirms());
        }
    }

    void apply(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof FindingsRecorded changes) {
            findings = changes;
        } else if (event instanceof FactVersionRecorded version && version.text() != null) {
            factTexts.add(version.text());
        } else if (event instanceof BatchSent batch) {
            sent = batch.messages();
        } else if (event instanceof BatchRead answer) {
            readByModel.addAll(sent);
            learned.addAll(answer.learned());
            answer.observations().forEach(one -> observed.add(one.mention()));
        } else if (event instanceof NightOpened) {
            findings = null;
        } else if (event instanceof SettingsChanged changed) {
            settings = new Settings(changed.values());
        }
        if (!(event instanceof FindingsRecorded)) {
            closings.accept(recorded);
        }
    }

    private void close(Night night) {
        List<Mention> added = ofFacts(findings == null ? List.of() : findings.added());
        Set<Pair> removed = ofFacts(findings == null ? List.of() : findings.removed()).stream()
                .map(Pair::of)
                .collect(Collectors.toSet());
        removed.forEach(confirming::remove);
        Stream.concat(added.stream(), observed.stream())
                .filter(Mention::confirms)
                .forEach(mention -> confirming.put(Pair.of(mention), mention));

        // A pair whose reason changed is recorded as removed and added, and is no news.
        Set<Pair> known = new HashSet<>(removed);
        Stream<Mention> byRules = added.stream().filter(mention -> known.add(Pair.of(mention)));
        // An unread message counts for nothing, and this fold cannot tell it from one that may not be sent.
        boolean caughtUp = !night.decisions().stats().containsKey("reader_backlog");
        boolean readerOn = settings.text(Setting.READER_MODE).equals("on");
        List<Mention> byReader = ofFacts(observed);
        observed.clear();
        inShadow.addAll(readerOn ? List.of() : byReader);
        Map<Boolean, List<Mention>> news = (readerOn
                        ? Stream.of(
                                        byRules.filter(mention -> caughtUp && !readByModel.contains(mention.message())),
                                        leavingTheShadow(),
                                        byReader.stream())
                                .flatMap(stream -> stream)
                        : byRules)
                .sorted(Comparator.comparingLong(Mention::message))
                .collect(Collectors.partitioningBy(Mention::confirms));
        if (!readerOn) {
            news.values().forEach(mentions -> mentions.forEach(mention -> countedByRules.add(Pair.of(mention))));
        }
        nights.add(new NightTally(
                night,
                news.getOrDefault(true, List.of()),
                news.getOrDefault(false, List.of()),
                newVetoes(night, settings.number(Setting.JUDGE_TAU)),
                readerOn ? 0 : byReader.size(),
                List.copyOf(learned)));
        learned.clear();
    }

    /** What was read in shadow counts from the first night with the reader on, and is news then unless the rules found it too. */
    private Stream<Mention> leavingTheShadow() {
        List<Mention> news = inShadow.stream()
                .filter(mention -> !countedByRules.contains(Pair.of(mention)))
                .toList();
        inShadow.clear();
        return news.stream();
    }

    private List<Mention> ofFacts(List<? extends Finding> all) {
        return all.stream()
                .filter(Mention.class::isInstance)
                .map(Mention.class::cast)
                .filter(mention -> factTexts.contains(mention.subject()))
                .toList();
    }

    private List<Mention> newVetoes(Night night, double tau) {
        return Stream.ofNullable(night.judged())
                .flatMap(judged -> judged.verdicts().stream())
                .filter(verdict -> verdict.vetoes(tau))
                .map(verdict -> new Pair(verdict.fact(), verdict.message(), true))
                .filter(vetoed::add)
                // A pair that a merged copy brought with it was read under the copy's text.
                .map(pair -> confirming.getOrDefault(
                        pair,
                        new Mention(pair.fact(), pair.message(), true, "", List.of(), List.of(), null, null, null)))
                .toList();
    }

    List<NightTally> nights() {
        return List.copyOf(nights);
    }
}
