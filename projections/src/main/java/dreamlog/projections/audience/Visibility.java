package dreamlog.projections.audience;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The facts, proposals and texts that a {@link Viewer} may be shown. */
public final class Visibility {
    private final Ledger ledger;
    private final Viewer viewer;

    private Visibility(Ledger ledger, Viewer viewer) {
        this.ledger = ledger;
        this.viewer = viewer;
    }

    /** Our commands and the local page. */
    public static Visibility ofEverything(Ledger ledger) {
        return at(ledger, List.of());
    }

    /** Somebody who asks, or whose message is read. */
    public static Visibility of(Ledger ledger, Voice asker) {
        // A chat that is known as a group stays one, also for a caller who does not say so.
        boolean group = !asker.group()
                && ledger.accounts().people().voices().stream()
                        .anyMatch(voice -> voice.group() && voice.chat().equals(asker.chat()));
        return at(ledger, List.of(group ? new Voice(asker.chat(), true, asker.account()) : asker));
    }

    public static Visibility of(Ledger ledger, Actor actor) {
        return at(ledger, Stream.ofNullable(actor.person()).toList());
    }

    private static Visibility at(Ledger ledger, List<Voice> places) {
        return new Visibility(
                ledger, new Viewer(ledger.accounts().people(), ledger.settings().zone(), places));
    }

    /** What all of these chats may see, each given as {@code platform:id}. */
    public static Visibility in(Ledger ledger, List<String> chats) {
        return new Visibility(
                ledger, Viewer.in(ledger.accounts().people(), ledger.settings().zone(), chats));
    }

    public Viewer viewer() {
        return viewer;
    }

    public People people() {
        return viewer.people();
    }

    public boolean seesEverything() {
        return viewer.hearsEverything();
    }

    public boolean hears(Message message) {
        return viewer.hears(message.voice(), message.at());
    }

    /** A fact that memory holds word for word is in every chat's prompt. */
    public boolean sees(Fact fact) {
        return viewer.hearsAny(ledger.tellings().of(fact))
                || inMemory(entry -> entry.fingerprint().equals(fact.fingerprint()));
    }

    private boolean inMemory(Predicate<Entry> wanted) {
        return ledger.memory().files().stream()
                .anyMatch(
                        file -> file.target() != null && file.entries().stream().anyMatch(wanted));
    }

    public boolean sees(Proposal proposal) {
        if (!(proposal.matter() instanceof Change change)) {
            return proposal.facts().allMatch(this::seesFact);
        }
        WriteIntended write = proposal.write();
        Entry written = write == null || !proposal.unasked() || !proposal.written() ? null : write.after();
        if (change.voices().isEmpty()
                || (written != null && inMemory(entry -> entry.digest().equals(written.digest())))) {
            return true;
        }
        if (change.kind() == Change.Kind.ADD && change.fact() != null && change.cause() != Change.Cause.REMEMBERED) {
            return viewer.hearsAny(ledger.tellings().of(change.fact().fingerprint()));
        }

        Instant at = change.evidence().stream()
                .map(quote -> quote.day().atStartOfDay(viewer.zone()).toInstant())
                .max(Comparator.naturalOrder())
                .orElse(proposal.createdAt());
        return viewer.hearsAny(
                change.voices().stream().map(voice -> new Telling(voice, at)).toList());
    }

    private boolean seesFact(long id) {
        return ledger.facts().withId(id).filter(this::sees).isPresent();
    }

    /** The same texts, with every fact and message that is out of sight as if erased. */
    public Texts over(Texts texts) {
        if (seesEverything()) {
            return texts;
        }
        Map<TextId, Fact> facts = new HashMap<>();
        ledger.facts().all().forEach(fact -> fact.allTexts().forEach(text -> facts.put(text, fact)));
        return id -> (facts.containsKey(id) ? seesVersion(facts.get(id), id) : hearsIfAMessage(id.seq()))
                ? texts.find(id)
                : Optional.empty();
    }

    private boolean seesVersion(Fact fact, TextId text) {
        return fact.past().stream()
                .filter(version -> text.equals(version.text()))
                .findFirst()
                .map(version -> ledger.tellings().of(version.fingerprint()))
                .map(told -> viewer.hearsAny(told.isEmpty() ? Telling.BY_NOBODY : told))
                .orElseGet(() -> sees(fact));
    }

    private boolean hearsIfAMessage(long id) {
        return ledger.messages()
                .withId(id)
                .map(Message::saying)
                .or(() -> ledger.testimony().saying(id))
                .map(viewer::hears)
                .orElse(true);
    }
}
