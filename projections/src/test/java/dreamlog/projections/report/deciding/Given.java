package dreamlog.projections.report.deciding;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Chat;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.Alert;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Event;
import dreamlog.events.FactEvent.Counters;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.FactEvent.Features;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.Finding;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.FindingsRecorded;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Recorded;
import dreamlog.events.Section;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.reading.rules.RuleReader;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.SettingsParser;
import dreamlog.projections.text.Fingerprints;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds a history of events, then reads and decides a night over it. Texts are held in a plain map. */
public final class Given implements Texts {
    static final Instant START = Instant.parse("2026-11-02T03:00:00Z");
    static final Chat GROUP = new Chat("telegram", "-1", "group", null);

    public final Ledger ledger = new Ledger();
    Availability sessions = Availability.READ;
    Availability facts = Availability.READ;
    private final Map<TextId, String> texts = new HashMap<>();
    private final Map<String, TextId> entryIds = new HashMap<>();
    private final Map<String, JsonNode> settings = new HashMap<>();
    private final Map<String, List<Entry>> personal = new HashMap<>();
    private long seq;
    private int slot;
    private int lastFact;

    public Given() {
        set("trusted_chat_ids=-1", "memory_char_limits={\"MEMORY.md\":2200}");
        event(new StoreRead("", StoreKind.MAIN, 1, "", 0, new Features(true, true, true)));
    }

    static Instant night(int day) {
        return START.plus(Duration.ofDays(day));
    }

    public static Instant noon(int day) {
        return night(day).minus(Duration.ofHours(15));
    }

    @Override
    public Optional<String> find(TextId id) {
        return Optional.ofNullable(texts.get(id));
    }

    public Given event(Event event) {
        ledger.apply(new Recorded(++seq, event));
        slot = 0;
        return this;
    }

    public long lastEvent() {
        return seq;
    }

    public TextId seal(String text) {
        TextId id = TextId.of(seq + 1, slot++);
        texts.put(id, text);
        return id;
    }

    public Given set(String... assignments) {
        settings.putAll(SettingsParser.assignments(List.of(assignments)));
        return event(new SettingsChanged(START, Map.copyOf(settings), Map.copyOf(personal)));
    }

    Given personal(Setting setting, String json) {
        personal.put(setting.key(), List.of(entry(json)));
        return set();
    }

    public Given fact(String text, int day) {
        return fact(text, noon(day).minus(Duration.ofHours(2)), "said", 0.5);
    }

    Given fact(String text, Instant at, String origin, double trust) {
        Counters counters =
                new Counters(trust, 0, 0, origin, seq, at, new Labels("general", null, null, 0, false, null));
        return event(new FactVersionRecorded(
                seq + 1,
                "",
                1,
                Integer.toString(++lastFact),
                seal(text),
                Fingerprints.plain(text),
                at,
                at,
                List.of(),
                counters,
                at));
    }

    long idOf(int fact) {
        return ledger.facts().withRef(Integer.toString(fact)).orElseThrow().id();
    }

    Given said(String speaker, String words, int... days) {
        Arrays.stream(days).forEach(day -> said(speaker, words, noon(day)));
        return this;
    }

    Given said(String speaker, String words, Instant at) {
        return event(new MessageReceived(
                1,
                seq,
                at,
                "m" + seq,
                GROUP,
                null,
                new Speech(seal(words), null, null, seal(speaker), false, false, null)));
    }

    /** From an account, or under a bare name if that is null. */
    public Given said(Chat chat, String account, String name, String words, int day) {
        return event(new MessageReceived(
                1,
                seq,
                noon(day),
                "m" + seq,
                chat,
                account,
                new Speech(seal(words), null, null, seal(name), false, false, null)));
    }

    Entry entry(String text) {
        return new Entry(entryIds.computeIfAbsent(text, this::seal), Fingerprints.plain(text), text, text.length());
    }

    public Given memory(int day, String... entries) {
        return memory(day, List.of(), entries);
    }

    Given memory(int day, List<PendingWrite> pending, String... entries) {
        MemoryFile file = new MemoryFile(
                "MEMORY.md",
                "memory",
                true,
                String.join("\n§\n", entries).length(),
                Arrays.stream(entries).map(this::entry).toList());
        return event(new MemoryChanged(noon(day), List.of(file), pending));
    }

    Given rejected(String text, int day) {
        return event(new FactRejected(Fingerprints.plain(text), null, seal(text), null, noon(day)));
    }

    /** Decides and records a night that the agent does not answer. */
    Outcome unanswered(int day) {
        NightOpened opened = new NightOpened(
                ledger.nights().nextNumber(),
                night(day),
                "UTC",
                Decider.RULES,
                0,
                new Sources(sessions, facts, null, Map.of(), List.of(""), "store.db", null, Map.of()));
        event(opened);
        NightInput input = NightInput.of(ledger, opened);
        Set<Finding> found = RuleReader.read(input, this, 1);
        List<Finding> before = ledger.nights().found();
        event(new FindingsRecorded(
                opened.night(),
                found.stream().filter(one -> !before.contains(one)).toList(),
                before.stream().filter(one -> !found.contains(one)).toList()));
        Decisions decisions = Decider.decide(input, new Findings(found), null);
        event(new NightClosed(opened.night(), decisions));
        return new Outcome(decisions, Report.asDecided(new Night(opened, null, decisions), this));
    }

    Outcome decide(int day) {
        Outcome outcome = unanswered(day);
        event(new ReportAcknowledged(
                ledger.nights().nextNumber() - 1,
                outcome.decisions().questions().stream()
                        .map(MergeQuestion::number)
                        .toList()));
        return outcome;
    }

    record Outcome(Decisions decisions, JsonNode report) {
        List<Integer> ids(Section section) {
            return decisions.items(section).stream()
                    .map(item -> Integer.valueOf(item.fact().ref()))
                    .toList();
        }

        List<String> alerts() {
            return decisions.alerts().stream().map(Alert::kind).toList();
        }

        String at(String pointer) {
            return report.at(pointer).asText();
        }
    }
}
