package dreamlog.projections.plan;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Closeness;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.Accounts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who has told each fact, tonight's evidence included. */
public final class Audiences {
    private final Tonight tonight;
    private final Holdings held;
    private final List<Viewer> everybody;
    private final Map<String, List<Telling>> news = new TreeMap<>();

    public Audiences(Tonight tonight, List<Assessment> facts) {
        this.tonight = tonight;
        held = tonight.input().held();
        everybody = Viewer.everybody(held);
        facts.forEach(this::note);
    }

    /**
     * Words that only allude to a fact do not make it known where it was not. One that nobody has told is no secret from those
     * who have it in their prompt.
     */
    private void note(Assessment one) {
        Fact fact = one.fact();
        List<Telling> before = held.tellings().of(fact);
        List<Telling> tellings = new ArrayList<>(held.tellings().of(fact.fingerprint()));
        int known = tellings.size();
        if (before.equals(Telling.BY_NOBODY)
                && tonight.findings().stated(fact.text()).isPresent()) {
            tellings.add(new Telling(Voice.EVERYWHERE, Instant.EPOCH));
        }
        for (Support.Heard heard : one.support().heard()) {
            Telling telling = new Telling(heard.voice(), heard.message().at());
            boolean speaks = heard.supports()
                    || (heard.weight() == Support.Weight.DENIAL
                            && telling.voice().group()
                            && before.equals(Telling.BY_NOBODY));
            if (speaks && tellings.stream().noneMatch(telling::repeats)) {
                Viewer there = Viewer.at(held, telling.voice());
                boolean states = heard.evidence().closeness() == Closeness.STATES
                        || tonight.findings()
                                .reveals(fact.text(), heard.message().id());
                if (states
                        || (heard.supports()
                                && !telling.antedates(tellings)
                                && (there.hearsAny(before) || there.hearsAny(tellings)))) {
                    tellings.add(telling);
                }
            }
        }
        if (tellings.size() > known) {
            news.put(fact.fingerprint(), List.copyOf(tellings.subList(known, tellings.size())));
        }
    }

    List<Telling> of(Fact fact) {
        List<Telling> tonight = news.get(fact.fingerprint());
        return tonight == null
                ? held.tellings().of(fact)
                : Stream.concat(held.tellings().of(fact.fingerprint()).stream(), tonight.stream())
                        .toList();
    }

    /** Whether all who chat here could already see it. */
    boolean heardByAll(List<Telling> tellings) {
        return everybody.stream().allMatch(viewer -> viewer.hearsAny(tellings));
    }

    boolean confidential(Collection<Voice> voices) {
        return Viewer.confidential(held.people(), voices);
    }

    boolean confidential(Fact fact) {
        return confidential(Telling.voicesOf(of(fact)));
    }

    /** Who may hear of a change to an entry that we added; nobody is named if all may. A private fact that stands in memory is still named in no other chat. */
    List<Voice> toldOf(@Nullable Change added) {
        return added != null && confidential(added.voices())
                ? Stream.concat(Stream.of(Voice.TERMINAL), added.voices().stream())
                        .distinct()
                        .toList()
                : List.of();
    }

    List<Told> told() {
        return news.entrySet().stream()
                .flatMap(fact -> fact.getValue().stream().map(told -> new Told(fact.getKey(), told.voice(), told.at())))
                .toList();
    }

    /** Those of the listed facts, and of the quoted words, that are private. */
    public List<TextId> confidentialAmong(Stream<FactRef> facts, Stream<Span> quoted) {
        Stream<TextId> ofFacts = facts.filter(
                        fact -> confidential(requireNonNull(held.known().get(fact.id()))))
                .map(FactRef::text);
        Stream<TextId> ofMessages = quoted.map(Span::text)
                .filter(words -> Optional.ofNullable(tonight.input().messages().get(words.seq()))
                        .map(Message::saying)
                        .or(() -> held.testimony().saying(words.seq()))
                        .filter(said -> confidential(List.of(Accounts.voiceOf(said))))
                        .isPresent());
        return Stream.concat(ofFacts, ofMessages).distinct().sorted().toList();
    }
}
