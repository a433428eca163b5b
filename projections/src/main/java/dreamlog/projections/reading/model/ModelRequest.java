package dreamlog.projections.reading.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.SessionEvent.Sitting;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.messages.Message;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is sent for one batch. Its ids mean nothing outside it. */
public final class ModelRequest {
    /** Rises with every change to {@code instructions.txt}. */
    public static final int INSTRUCTIONS_VERSION = 3;

    static final int CONTEXT_CHARS = 240;
    private static final int CONTEXT_MESSAGES = 2;
    private static final String INSTRUCTIONS = resource("instructions.txt");
    private static final String ON_WEIGHTS = resource("weights.txt").strip();
    private static final String ON_LEARNING = resource("learning.txt").replace("{weights}", ON_WEIGHTS);
    private static final String WEIGHING = resource("weighing.txt").replace("{weights}", ON_WEIGHTS);
    private static final String ON_ENTRIES = resource("entries.txt").strip();
    private static final String TIDYING = resource("tidying.txt");
    private static final String NO_LEARNING = "Leave \"new\" empty.";

    /** The answer's form, for servers that can enforce one. It must allow each key that the instructions name. */
    public static final JsonNode SCHEMA =
            Settings.json(resource("answer-schema.json")).orElseThrow();

    /** A tokenizer makes at least one token of each of these. */
    private static final Pattern PIECE = Pattern.compile("[\\p{L}\\p{M}]+|\\p{N}+|\\p{Punct}{2,}");

    /** No context is smaller, so a lower count is no real one. */
    private static final int LEAST_CONTEXT = 500;

    private final Map<String, Subject> subjects = new LinkedHashMap<>();
    private final Map<String, ChatLine> lines = new LinkedHashMap<>();
    private final Set<TextId> sent = new TreeSet<>();
    private final List<String> said = new ArrayList<>();
    private final ObjectNode body = Json.object();
    private final Texts texts;
    private final ZoneId zone;
    private final Task task;
    private @Nullable Sitting sitting;

    /** What the model is asked for. */
    public enum Task {
        /** What the messages say of the facts. */
        CHECK,
        /** The same, and new facts. */
        LEARN,
        /** A weight and cues for each fact. It has no messages. */
        WEIGH,
        /** Fewer and shorter entries. It has no messages either. */
        TIDY
    }

    /** Without a {@code context}, the messages go alone. */
    public ModelRequest(
            List<ChatLine> batch,
            List<Subject> facts,
            Task task,
            @Nullable Transcript context,
            SenderNames senders,
            Texts texts,
            ZoneId zone) {
        this.texts = texts;
        this.zone = zone;
        this.task = task;
        ArrayNode listed = body.putArray("facts");
        body.putArray("messages");
        for (Subject subject : facts) {
            String id = "f" + (subjects.size() + 1);
            ObjectNode fact = listed.addObject().put("id", id).put("text", subject.text());
            if (!subject.under().isEmpty()) {
                fact.put("under", subject.under());
            }
            if (subject.dense() && (task == Task.CHECK || task == Task.LEARN)) {
                fact.put("entry", true);
            }
            if (subject.inUserProfile()) {
                fact.put("about", senders.nameOf(Voice.TERMINAL));
            }
            subjects.put(id, subject);
            sent.add(subject.id());
        }
        Set<Long> shown = new HashSet<>();
        for (ChatLine line : batch) {
            Message message = line.message();
            if (context != null) {
                context.before(message, CONTEXT_MESSAGES).stream()
                        .filter(earlier -> shown.add(earlier.id()))
                        .flatMap(earlier -> ChatLine.of(earlier, texts).stream())
                        .forEach(earlier -> addContext(
                                earlier.message(),
                                senders.nameOf(earlier.message().voice()),
                                earlier.speech().words(),
                                earlier.text()));
                addContext(message, ChatLine.AGENT, line.speech().question());
                addContext(
                        message,
                        line.speech().machineQuote() ? ChatLine.AGENT : "quoted",
                        line.speech().quote());
            }
            shown.add(message.id());
            ObjectNode added =
                    add(message, senders.nameOf(message.voice()), line.speech().words(), line.text());
            markSession(added, line.speech().sitting());
            lines.put(added.path("id").asText(), line);
        }
    }

    /** "Here" and "this repo" mean another thing in each session. */
    private void markSession(ObjectNode message, @Nullable Sitting next) {
        if (next != null && (sitting == null || sitting.session() != next.session())) {
            if (sitting != null) {
                message.put("session", "new");
            }
            Optional.ofNullable(next.folder())
                    .flatMap(texts::find)
                    .filter(name -> Screen.hazardOf(name).isEmpty())
                    .ifPresent(name -> {
                        message.put("folder", name);
                        said.add(name);
                        sent.add(requireNonNull(next.folder()));
                    });
        }
        sitting = next;
    }

    public static String resource(String name) {
        try (InputStream in = requireNonNull(ModelRequest.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Bytes rather than characters, since other scripts cost more tokens than the Latin one. */
    public static int tokensOf(String text) {
        return (text.getBytes(UTF_8).length + 3) / 4;
    }

    private void addContext(Message message, String from, @Nullable TextId id) {
        Optional.ofNullable(id)
                .flatMap(texts::find)
                .filter(text -> Screen.hazardAtTheEnds(text).isEmpty())
                .ifPresent(text -> addContext(message, from, requireNonNull(id), text));
    }

    /** What is answered stands at the end of a long text. */
    private void addContext(Message message, String from, TextId id, String text) {
        int cut = Excerpts.length(text) - CONTEXT_CHARS;
        add(message, from, id, cut > 0 ? "…" + text.substring(text.offsetByCodePoints(0, cut)) : text)
                .put("context", true);
    }

    private ObjectNode add(Message message, String from, TextId id, String text) {
        ArrayNode messages = body.withArrayProperty("messages");
        sent.add(id);
        said.add(text);
        return messages.addObject()
                .put("id", "m" + messages.size())
                .put("from", from)
                .put("day", LocalDate.ofInstant(message.at(), zone).toString())
                .put("text", text);
    }

    /** As chat messages. The data is the last line, whatever line breaks people typed. */
    public ArrayNode messages() {
        ArrayNode messages = Json.array();
        messages.addObject().put("role", "system").put("content", instructions());
        messages.addObject().put("role", "user").put("content", Json.line(body));
        return messages;
    }

    private String instructions() {
        return switch (task) {
            case WEIGH -> WEIGHING;
            case TIDY -> TIDYING;
            case LEARN -> INSTRUCTIONS.replace("{new}", ON_LEARNING.strip() + onEntries());
            case CHECK -> INSTRUCTIONS.replace("{new}", NO_LEARNING + onEntries());
        };
    }

    private String onEntries() {
        return subjects.values().stream().anyMatch(Subject::dense) ? "\n\n" + ON_ENTRIES : "";
    }

    /** With the answer. */
    public int estimate() {
        return estimateWith(tokensOf(Json.line(body)));
    }

    /** For a request like this one with so many tokens of messages and facts. */
    public int estimateWith(int data) {
        return tokensOf(instructions()) + data * (100 + answerPercent()) / 100;
    }

    /** How long the answer runs, beside the data. */
    private int answerPercent() {
        return switch (task) {
            case CHECK -> 14;
            case LEARN -> 55;
            case WEIGH -> 150;
            case TIDY -> 90;
        };
    }

    /** How many tokens of messages and facts a request like this one may hold, to come to this estimate. */
    public int dataWithin(int estimate) {
        return (estimate - tokensOf(instructions())) * 100 / (100 + answerPercent());
    }

    /**
     * Whether the server read less than it was sent. Ollama drops the start of a long prompt without a word, and then
     * counts its whole context or half of it, which is a power of two unless somebody chose otherwise.
     */
    public boolean lostItsStart(int promptTokens, boolean selfHosted) {
        if (promptTokens < LEAST_CONTEXT) {
            return false;
        }
        String prompt = instructions() + Json.line(body);
        long least = Math.min(PIECE.matcher(prompt).results().count(), Excerpts.length(prompt) / 4);
        int powerOfTwo = Integer.highestOneBit(promptTokens + 4);
        return promptTokens < least * 4 / 5 || (selfHosted && powerOfTwo >= 2048 && promptTokens <= powerOfTwo + 4);
    }

    /** It holds no message, and only tests whether the provider takes it. */
    public boolean isProbe() {
        return lines.isEmpty() && !weighs() && task != Task.TIDY;
    }

    public List<Subject> subjects() {
        return List.copyOf(subjects.values());
    }

    public int tokensOfFacts() {
        return subjects.values().stream().mapToInt(Subject::tokens).sum();
    }

    public boolean learns() {
        return task == Task.LEARN;
    }

    boolean weighs() {
        return task == Task.WEIGH;
    }

    Map<String, Subject> subjectsById() {
        return subjects;
    }

    Optional<Subject> subject(String id) {
        return Optional.ofNullable(subjects.get(id));
    }

    /** Empty for context, which is never evidence. */
    Optional<ChatLine> line(String id) {
        return Optional.ofNullable(lines.get(id));
    }

    List<ChatLine> lines() {
        return List.copyOf(lines.values());
    }

    public List<Long> messageIds() {
        return lines.values().stream().map(line -> line.message().id()).toList();
    }

    public List<TextId> texts() {
        return List.copyOf(sent);
    }

    List<String> said() {
        return said;
    }

    /** Whose chat it is; empty for a probe. */
    Optional<Voice> voice() {
        return lines.values().stream().findFirst().map(line -> line.message().voice());
    }
}
