package dreamlog.pipeline.commands;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Actor;
import dreamlog.events.BadUsage;
import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.naming.ThirdPerson;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.views.Known;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A person's requests about something known, as proposals that they or the owner confirm. Use it only inside {@link Journal#write}.
 *
 * @param raised whether it was asked for in an ordinary message, so that the question has yet to reach the person
 */
public record Requests(Context context, Journal journal, Actor asker, boolean raised) {
    private static final int LONGEST_WORDING = 500;

    public Requests(Context context, Journal journal, Actor asker) {
        this(context, journal, asker, false);
    }

    public Proposal fix(Known known, String text) {
        checkWording(text);
        checkDiffers(known.text(), text);
        return open(
                Change.Kind.FIX,
                known.reference(),
                known.entry(),
                Excerpts.oneLine(TextFiles.wellFormed(text)),
                List.of());
    }

    /** The text is taken as it is: {@link #inTheAskersName} prepares what a person typed. */
    public Proposal remember(String text) {
        checkWording(text);
        return open(Change.Kind.REMEMBER, null, null, Excerpts.oneLine(TextFiles.wellFormed(text)), List.of());
    }

    /** Offers a known fact for memory. */
    public Proposal remember(Known known) {
        return open(Change.Kind.REMEMBER, known.reference(), null, known.text(), List.of());
    }

    /** What was typed, with the asker's name in the place of "I". */
    public String inTheAskersName(String typed) {
        return ThirdPerson.of(
                new Analyzer(context.settings().words()),
                Excerpts.oneLine(typed),
                new Naming(journal.ledger(), journal.texts(), context.settings()).nameOf(voice()));
    }

    private Voice voice() {
        return requireNonNullElse(asker.person(), Voice.TERMINAL);
    }

    public Proposal forget(@Nullable FactRef fact, Known.@Nullable InMemory entry) {
        return open(Change.Kind.FORGET, fact, entry, "", List.of());
    }

    /** Only these messages go, and the fact stays. */
    public Proposal forgetEvidence(FactRef fact, List<Support.Heard> own) {
        return open(Change.Kind.FORGET, fact, null, "", own);
    }

    /** Whatever holds the words, as far as it is the asker's. */
    public Proposal forgetWords(String words) {
        return open(Change.Kind.FORGET, null, null, TextFiles.wellFormed(words), List.of());
    }

    /** Dismisses whatever has been read against it so far. Its trust is left alone. */
    public Proposal holds(Known known) {
        return open(Change.Kind.HOLDS, known.reference(), known.entry(), "", List.of());
    }

    /** The message counts neither for it nor against it. The next night asks again if other messages give cause. */
    public Proposal misread(Known known, Support.Heard heard) {
        return open(Change.Kind.MISREAD, known.reference(), known.entry(), "", List.of(heard));
    }

    private Proposal open(
            Change.Kind kind,
            @Nullable FactRef fact,
            Known.@Nullable InMemory entry,
            String text,
            List<Support.Heard> about) {
        Voice voice = voice();
        Change.Place place = entry == null ? null : entry.place();
        List<Long> messages = about.stream().map(heard -> heard.message().id()).toList();
        String key = kind + " "
                + journal.log()
                        .digests()
                        .of(List.of(voice, String.valueOf(fact), String.valueOf(place), text, messages)
                                .toString());
        // An empty span names a message that may not be quoted.
        List<Decisions.Evidence> evidence = about.stream()
                .map(heard -> new Decisions.Evidence(
                        heard.day(),
                        heard.message().row(),
                        heard.mention().evidence().isEmpty()
                                ? List.of(new Span(TextId.of(heard.message().id(), 0), 0, 0))
                                : heard.mention().evidence()))
                .toList();
        return Stream.of(Proposal.RAISED + key, key)
                .flatMap(either -> journal.ledger().proposals().withKey(either).stream())
                .filter(earlier -> earlier.state(journal.ledger().facts()::withId, context.now())
                                .status()
                        == Proposal.Status.OPEN)
                .findFirst()
                .orElseGet(() -> journal.propose((number, sealer) -> new Change(
                        number,
                        kind,
                        switch (kind) {
                            case FORGET -> Change.Cause.FORGOTTEN;
                            case REMEMBER -> Change.Cause.REMEMBERED;
                            default -> Change.Cause.CORRECTED;
                        },
                        raised ? Proposal.RAISED + key : key,
                        fact,
                        entry == null ? "memory" : entry.claim().target(),
                        place,
                        text.isEmpty() ? List.of() : List.of(Span.whole(sealer.seal(text))),
                        evidence,
                        0,
                        List.of(voice),
                        Viewer.confidential(journal.ledger().accounts().people(), List.of(voice)),
                        false)));
    }

    /** A person's own wording goes through the same screen as any fact. */
    static void checkWording(String wording) {
        String line = Excerpts.oneLine(wording);
        if (line.isEmpty() || line.equals("§") || Excerpts.length(line) > LONGEST_WORDING) {
            throw new BadUsage("The new text must be one claim of 1 to " + LONGEST_WORDING + " characters. Reword it.");
        }
        if (Screen.hazardOf(line).isPresent()) {
            throw new BadUsage(
                    "That text looks like a secret or an instruction, and memory is in every prompt. Reword it.");
        }
    }

    /** Whether a wording would leave a text as it is, its full stop aside. */
    public static boolean changesNothing(String old, String wording) {
        return Stream.of(old, wording)
                        .map(text -> Excerpts.oneLine(text).replaceFirst("[.。]$", ""))
                        .distinct()
                        .count()
                == 1;
    }

    static void checkDiffers(String old, String wording) {
        if (changesNothing(old, wording)) {
            throw new BadUsage(
                    "That is what it says already, so nothing was changed. Give the new text, or say that it still holds.");
        }
    }
}
