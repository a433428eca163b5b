package dreamlog.projections.telling;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.reading.model.SenderNames;
import dreamlog.projections.rendering.Note;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the agent of each chat may be told at one moment. It comes from beliefs alone, with no call to a model. */
public final class Briefing {
    /** A chat that has run for longer has been given a new prompt since. */
    private static final Duration NEW_ENTRY = Duration.ofDays(30);

    private static final Duration NEW_QUESTION = Duration.ofDays(7);
    private static final int QUESTIONS = 2;

    /** Each costs a view of all facts. The others get theirs with the night after their first private message. */
    private static final int WITHOUT_A_CHAT_OF_THEIR_OWN = 20;

    private final Ledger ledger;
    private final Texts texts;
    private final Settings settings;
    private final Instant now;
    private final Analyzer analyzer;
    private final SenderNames names;
    private final @Nullable Lines lines;

    public Briefing(Ledger ledger, Texts texts, Settings settings, Instant now, Analyzer analyzer) {
        this.ledger = ledger;
        this.texts = texts;
        this.settings = settings;
        this.now = now;
        this.analyzer = analyzer;
        names = new SenderNames(ledger, texts, settings, analyzer);
        lines = settings.on(Setting.RECALL_ENABLED)
                ? new Lines(ledger, texts, Beliefs.of(ledger, settings, now), analyzer, names)
                : null;
    }

    /** How the plugin names a chat: a group by its id, a private chat by its person's account, and the terminal by nothing. */
    public static String placeOf(Voice voice) {
        return voice.group() ? "group " + voice.chat() : voice.account();
    }

    /** Every chat that may be told something. {@code *} is one in which nobody that we know has spoken. */
    public Map<String, Voice> places() {
        People people = ledger.accounts().people();
        Map<String, Voice> places = new TreeMap<>(Map.of("", Voice.TERMINAL, "*", new Voice("*", true, "")));
        people.voices().stream()
                .filter(voice -> voice.group() || Accounts.identified(voice.account()))
                .forEach(voice -> places.putIfAbsent(placeOf(voice), voice));
        Stream.concat(people.listed().stream(), people.voices().stream().map(Voice::account))
                .filter(account -> Accounts.identified(account) && !places.containsKey(account))
                .distinct()
                .limit(WITHOUT_A_CHAT_OF_THEIR_OWN)
                .toList()
                .forEach(account -> places.put(account, new Voice(account, false, account)));
        return places;
    }

    /** None while recall is off. */
    public List<Line> linesFor(Voice place) {
        return lines == null ? List.of() : lines.seenBy(Visibility.of(ledger, place));
    }

    public Brief briefFor(Voice place) {
        return briefOf(linesFor(place));
    }

    public Brief briefOf(List<Line> seen) {
        return Brief.of(seen, settings.whole(Setting.RECALL_BRIEF_TOKENS));
    }

    /** What we wrote lately, which the prompt of a running chat may lack. */
    List<String> newEntries() {
        Set<String> written = ledger.proposals().changes().stream()
                .map(Proposal::write)
                .flatMap(write -> Stream.ofNullable(
                        write != null && write.at().plus(NEW_ENTRY).isAfter(now) ? write.after() : null))
                .map(Entry::digest)
                .collect(Collectors.toSet());
        return ledger.memory().files().stream()
                .flatMap(file -> file.entries().stream())
                .filter(entry -> lines != null && written.contains(entry.digest()))
                .flatMap(entry -> Optional.ofNullable(entry.text()).flatMap(texts::find).stream())
                .toList();
    }

    /** Those that the owner alone may see, which a note to a group cannot ask. */
    List<String> questionsFor(Voice place) {
        Visibility visibility = Visibility.of(ledger, place);
        if (!settings.writesMemory() || place.group() || !visibility.people().shared()) {
            return List.of();
        }
        ProposalLines asked = ProposalLines.of(ledger, texts, visibility, settings, now);
        return Note.waiting(asked).stream()
                .filter(line -> line.proposal().change() != null
                        && !line.proposal().inConversation()
                        && line.proposal().change().voices().stream().noneMatch(Voice::group)
                        && ledger.notes().sentAt(line.topic()).isEmpty()
                        && line.proposal().createdAt().plus(NEW_QUESTION).isAfter(now))
                .limit(QUESTIONS)
                .map(line -> line.text() + " "
                        + asked.words().say("hint.answer", line.proposal().number()))
                .toList();
    }

    /** The plugin's file, for every chat. */
    public String file() {
        return file(places());
    }

    /** The same for one chat alone. */
    public String fileFor(Voice place) {
        return file(Map.of(placeOf(place), place));
    }

    private String file(Map<String, Voice> places) {
        RecallFile file = new RecallFile(
                texts,
                analyzer,
                names.names().stream()
                        .filter(name -> !name.isBlank() && !name.equals(Naming.UNNAMED_OWNER))
                        .toList());
        places.forEach((name, place) -> {
            List<Line> seen = linesFor(place);
            file.add(name, seen, briefOf(seen), questionsFor(place));
        });

        return file.text(
                newEntries(),
                lines == null ? 0 : settings.whole(Setting.RECALL_TURN_TOKENS),
                settings.zone().getRules().getOffset(now));
    }
}
