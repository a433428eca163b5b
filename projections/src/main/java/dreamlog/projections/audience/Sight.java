package dreamlog.projections.audience;

import dreamlog.events.Change;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.People;
import dreamlog.projections.ledger.Proposal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What may be shown in one chat.
 *
 * <p>A group sees what was said in it. A person's own chat sees what they said in private, and what the groups that they
 * speak in have heard; the owner's sees every group. A fact without evidence is the owner's. A home of one person has
 * nothing to hide.
 */
public final class Sight {
    private final Ledger ledger;
    private final People people;
    private final @Nullable Voice viewer;

    private Sight(Ledger ledger, People people, @Nullable Voice viewer) {
        this.ledger = ledger;
        this.people = people;
        this.viewer = viewer;
    }

    /** The terminal and the local page. */
    public static Sight ofEverything(Ledger ledger) {
        return new Sight(ledger, ledger.accounts().people(), null);
    }

    /** Somebody who asks. A newcomer is a second person from that moment. */
    public static Sight of(Ledger ledger, Voice asker) {
        return new Sight(ledger, ledger.accounts().people().with(asker), asker);
    }

    /**
     * The chats that something is sent to unasked, as {@code platform:id}; without any, it stays with the owner. A chat that we
     * do not know, and several at once, see no more than a new group would.
     */
    public static Sight in(Ledger ledger, List<String> chats) {
        People people = ledger.accounts().people();
        String chat = String.join(",", chats);
        boolean direct =
                people.voices().stream().anyMatch(voice -> voice.account().equals(chat));
        Voice there = people.voices().stream()
                .filter(voice -> voice.chat().equals(chat) && !voice.group())
                .findFirst()
                .orElse(chat.isEmpty() ? Voice.TERMINAL : new Voice(chat, !direct, chat));
        return new Sight(ledger, people, there);
    }

    public People people() {
        return people;
    }

    /** Who is looking; the terminal for those who see everything. */
    public Voice viewer() {
        return viewer == null ? Voice.TERMINAL : viewer;
    }

    public boolean seesEverything() {
        return viewer == null || !people.shared();
    }

    public boolean hears(Voice said) {
        if (viewer == null || !people.shared() || said.equals(Voice.EVERYWHERE)) {
            return true;
        }
        if (viewer.group()) {
            return said.group() && said.chat().equals(viewer.chat());
        }
        Voice person = viewer;
        return said.group()
                ? people.isOwner(person)
                        || people.voices().stream()
                                .anyMatch(voice -> voice.chat().equals(said.chat()) && people.same(voice, person))
                : people.same(said, person);
    }

    public boolean sees(Fact fact) {
        return seesEverything() || ledger.standing().voicesOf(fact).stream().anyMatch(this::hears);
    }

    public boolean sees(Proposal proposal) {
        Change change = proposal.change();
        if (change == null) {
            return proposal.facts().allMatch(this::seesFact);
        }
        return change.voices().isEmpty() || change.voices().stream().anyMatch(this::hears);
    }

    private boolean seesFact(long id) {
        return ledger.facts().withId(id).filter(this::sees).isPresent();
    }

    /**
     * Whether the viewer may answer, fix or forget what rests on these voices and is within sight. Until somebody is named
     * the owner, what is nobody's is anybody's.
     */
    public boolean decides(Collection<Voice> voices) {
        List<Voice> speakers =
                voices.stream().filter(voice -> !voice.account().isEmpty()).toList();
        return people.isOwner(viewer())
                || speakers.stream().anyMatch(voice -> people.same(voice, viewer()))
                || (speakers.isEmpty() && !people.ownerKnown());
    }

    /** Anybody who sees both facts may say whether they are the same. Another's fix of memory, or denial of the owner's profile, is the owner's to allow. */
    public boolean decides(Proposal proposal) {
        Change change = proposal.change();
        if (change == null) {
            // An answer shows nothing, so what nobody has spoken of may be answered from any chat.
            return proposal.facts()
                    .allMatch(id -> seesFact(id)
                            || ledger.facts()
                                    .withId(id)
                                    .map(ledger.standing()::voicesOf)
                                    .filter(List.of(Voice.TERMINAL)::equals)
                                    .filter(this::decides)
                                    .isPresent());
        }
        if (!sees(proposal)) {
            return false;
        }
        boolean ownersAlone = (change.cause() == Change.Cause.CORRECTED
                        || (change.cause() == Change.Cause.CONTRADICTED
                                && change.target().equals("user")))
                && change.kind().writesMemory()
                && !change.confidential()
                && people.ownerKnown();
        return ownersAlone ? people.isOwner(viewer()) : decides(change.voices());
    }

    /** The same texts, with every fact and message that is out of sight as if erased. */
    public Texts over(Texts texts) {
        if (seesEverything()) {
            return texts;
        }
        Set<TextId> hidden = ledger.facts().all().stream()
                .filter(fact -> !sees(fact))
                .flatMap(fact -> fact.allTexts().stream())
                .collect(Collectors.toSet());
        return id -> hidden.contains(id)
                        || ledger.messages()
                                .withId(id.seq())
                                .filter(message -> !hears(message.voice()))
                                .isPresent()
                ? Optional.empty()
                : texts.find(id);
    }
}
