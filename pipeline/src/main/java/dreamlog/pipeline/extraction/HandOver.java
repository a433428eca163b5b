package dreamlog.pipeline.extraction;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Chat;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.SessionEvent.Cursor;
import dreamlog.events.SessionEvent.ExtractionAcknowledged;
import dreamlog.events.SessionEvent.ExtractionOffered;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Extraction;
import dreamlog.projections.messages.Message;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.AgentPayload;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The next chunk of messages for the agent. The cursor moves on a later run, once the agent has answered. */
public final class HandOver {
    private static final int QUOTE_HINT = 80;
    private static final int FACT_PREVIEW = 120;

    /** While the stock limits leave a backlog behind, a chunk may be this many times as large. */
    private static final int CATCH_UP_FACTOR = 5;

    private static final DateTimeFormatter LOCAL_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private final Context context;
    private final Journal journal;
    private final Settings settings;
    private final Extraction extraction;
    private final Visibility visibility;

    private HandOver(Context context, Journal journal) {
        this.context = context;
        this.journal = journal;
        settings = context.settings();
        extraction = journal.ledger().extraction();
        // The agent's answer may repeat what it was handed. One that stays on this machine reaches nobody.
        Delivery delivery = new Delivery(context, Delivery.EXTRACT);
        visibility = delivery.chats().isEmpty()
                ? Visibility.ofEverything(journal.ledger())
                : delivery.visibility(journal.ledger());
    }

    public static boolean wanted(Context context) {
        return agentCanStoreFacts(context) && !context.settings().readerLearns();
    }

    /** The payload, or empty if the agent is to sleep on. */
    public static Optional<ObjectNode> next(Context context, Journal journal, Sources sources) {
        return sources.sessions() == Availability.READ && !sources.facts().failed()
                ? new HandOver(context, journal).offer()
                : Optional.empty();
    }

    public static boolean agentCanStoreFacts(Context context) {
        HermesConfig hermes = context.config().hermes();
        return context.settings().text(Setting.FACT_SOURCE).equals("holographic")
                && hermes.providerIsHolographic()
                && !hermes.disarmsJobs()
                && hermes.storeScope().equals("profile")
                && hermes.on(HermesConfig.STORE + "cron_writes", true);
    }

    private Optional<ObjectNode> offer() {
        List<ExtractionOffered> unanswered = extraction.unanswered();
        if (unanswered.size() >= settings.whole(Setting.EXTRACT_MAX_RETRIES)) {
            context.reporter()
                    .warn("The agent left " + unanswered.size()
                            + " hand-overs unanswered, so their messages are skipped. Check the extraction job.");
            journal.add(new ExtractionAcknowledged(unanswered.get(0).to(), false));
        }
        Cursor from = extraction
                .cursor()
                .orElse(new Cursor(context.now().minus(settings.days(Setting.EXTRACT_BACKFILL_DAYS)), -1));
        List<Message> waiting = waitingAfter(from);
        if (waiting.isEmpty() || waiting.size() < settings.whole(Setting.EXTRACT_MIN_MESSAGES)) {
            return Optional.empty();
        }
        ArrayNode lines = Json.array();
        int taken = fill(lines, waiting);
        Cursor to = cursorAt(waiting.get(taken - 1));
        if (lines.isEmpty()) {
            journal.add(new ExtractionAcknowledged(to, false));
            return Optional.empty();
        }
        ObjectNode payload =
                Json.object().put("note", AgentPayload.NOTE).put("generated_at", Json.stamp(context.now()));
        payload.put("task", "extract candidate facts from these messages and store them with fact_store add");
        ObjectNode window =
                payload.putObject("window").put("from", local(waiting.get(0))).put("to", local(waiting.get(taken - 1)));
        window.put("messages", lines.size())
                .put("skipped_unsafe", taken - lines.size())
                .put("remaining_after_this_chunk", waiting.size() - taken);
        if (!extraction.unanswered().isEmpty()) {
            window.put("attempt", extraction.unanswered().size() + 1);
        }
        if (settings.on(Setting.KEYWORDS_ENABLED)) {
            payload.put("keywords", "Give each new fact 3 to 8 search words that its text lacks.");
        }
        payload.set("existing_facts", existingFacts());
        payload.set("messages", lines);
        journal.add(new ExtractionOffered(context.now(), from, to));
        return Optional.of(payload);
    }

    private List<Message> waitingAfter(Cursor from) {
        ChatTrust trust = new ChatTrust(settings);
        return journal.ledger().messages().all().stream()
                .filter(message -> !message.withdrawn()
                        && message.speech().isPresent()
                        && trust.trusts(message.chat())
                        && visibility.hears(message))
                .filter(message -> cursorAt(message).compareTo(from) > 0
                        && message.at().isBefore(context.now().plusSeconds(1)))
                .sorted(Comparator.comparing(HandOver::cursorAt))
                .toList();
    }

    private static Cursor cursorAt(Message message) {
        return new Cursor(message.at(), message.received().row());
    }

    /** Returns how many messages it has dealt with, the unsafe ones that it left out included. */
    private int fill(ArrayNode lines, List<Message> waiting) {
        boolean leftOver = extraction.unanswered().isEmpty()
                && extraction.offers().stream()
                        .anyMatch(offer -> offer.at().isAfter(waiting.get(0).at()));
        boolean stock = Stream.of(Setting.EXTRACT_MAX_MESSAGES, Setting.EXTRACT_MAX_CHARS)
                .allMatch(limit -> settings.get(limit).equals(limit.byDefault()));
        int factor = leftOver && stock ? CATCH_UP_FACTOR : 1;
        int room = settings.whole(Setting.EXTRACT_MAX_CHARS) * factor;
        int taken = 0;
        for (;
                taken < waiting.size() && lines.size() < settings.whole(Setting.EXTRACT_MAX_MESSAGES) * factor;
                taken++) {
            Optional<ObjectNode> line = line(waiting.get(taken));
            room -= line.map(found -> Excerpts.length(found.path("text").asText()))
                    .orElse(0);
            if (room < 0 && !lines.isEmpty()) {
                break;
            }
            line.ifPresent(lines::add);
        }
        return taken;
    }

    /** A message is screened whole, before it is cut. */
    private Optional<ObjectNode> line(Message message) {
        Speech speech = message.speech().orElseThrow();
        return safe(speech.words()).map(words -> {
            String hint = safe(speech.quote())
                    .or(() -> safe(speech.question()))
                    .map(text -> "[re: " + Excerpts.shortened(Excerpts.oneLine(text), QUOTE_HINT) + "] ")
                    .orElse("");
            ObjectNode line = Json.object().put("t", local(message));
            line.put(
                    "text",
                    hint
                            + (speech.forwarded() ? "[forwarded] " : "")
                            + Excerpts.first(words, settings.whole(Setting.EXTRACT_MESSAGE_CHARS)));
            Chat chat = message.chat();
            line.put("chat", chat.direct() ? "dm" : Objects.requireNonNullElse(chat.id(), chat.source()));
            safe(speech.speaker())
                    .or(() -> Optional.ofNullable(message.received().speakerId()))
                    .ifPresent(speaker -> line.put("from", speaker));
            return line;
        });
    }

    /** The newest facts and, on a retry, all that the unanswered runs may have added. */
    private ArrayNode existingFacts() {
        List<Fact> facts = journal.ledger().facts().live().stream()
                .filter(fact -> fact.store().isEmpty() && visibility.sees(fact))
                .toList();
        Instant retrySince = extraction.unanswered().stream()
                .map(ExtractionOffered::at)
                .findFirst()
                .orElse(Instant.MAX);
        ArrayNode listed = Json.array();
        for (int i = facts.size() - 1; i >= 0; i--) {
            Fact fact = facts.get(i);
            if (listed.size() < settings.whole(Setting.EXTRACT_EXISTING_FACTS)
                    || !fact.storedAt().isBefore(retrySince)) {
                safe(fact.text())
                        .ifPresent(text -> listed.insert(
                                0, Json.about(fact.ref()).put("text", Excerpts.first(text, FACT_PREVIEW))));
            }
        }
        return listed;
    }

    private Optional<String> safe(@Nullable TextId id) {
        return Optional.ofNullable(id)
                .flatMap(journal.texts()::find)
                .filter(text -> Screen.hazardOf(text).isEmpty());
    }

    private String local(Message message) {
        return LOCAL_TIME.format(message.at().atZone(settings.zone()));
    }
}
