package dreamlog.projections.telling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.EventJson;
import dreamlog.events.Texts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.text.Batches;
import dreamlog.projections.text.Fingerprints;
import java.nio.ByteBuffer;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The file that the plugin reads before each turn. It is one JSON object with a member to a line, sorted by key, so that the plugin
 * finds a member by bisection and never reads the rest.
 *
 * <pre>
 * c PLACE   a chat: the audiences that it belongs to, how many lines it sees, its brief and its questions
 * h         what holds for the whole home
 * k DIGEST  by a line's heading and claim: each audience that has it, and whether it still holds there
 * l NUMBER  a line
 * t KEY     a word's rarity, and by audience the lines that hold it, each as 4 × its number + its field
 * w FORM    the keys of a word as people spell it
 * </pre>
 */
final class RecallFile {
    private static final int DIGEST_DIGITS = 10;
    private static final int THREADS = 2;

    private record Chat(String place, int lines, Brief brief, List<String> questions) {}

    private final Texts texts;
    private final Analyzer analyzer;
    private final List<String> names;
    private final List<Chat> chats = new ArrayList<>();
    private final Map<Line, BitSet> seenIn = new LinkedHashMap<>();
    private final List<Map<String, Object>> members = new ArrayList<>();

    RecallFile(Texts texts, Analyzer analyzer, List<String> names) {
        this.texts = texts;
        this.analyzer = analyzer;
        this.names = names;
    }

    void add(String place, List<Line> lines, Brief brief, List<String> questions) {
        lines.forEach(
                line -> seenIn.computeIfAbsent(line, first -> new BitSet()).set(chats.size()));
        chats.add(new Chat(place, lines.size(), brief, questions));
    }

    String text(List<String> entries, int turnTokens, ZoneOffset offset) {
        Terms terms = new Terms(analyzer);
        Map<BitSet, Integer> audiences = new LinkedHashMap<>();

        Map<String, Map<Integer, List<Integer>>> holders = new HashMap<>();
        Map<String, List<List<Object>>> byDigest = new HashMap<>();
        texts.expect(seenIn.keySet().stream()
                .flatMap(line -> Stream.ofNullable(line.importance().cues()))
                .toList());
        List<Terms.Words> words = Batches.each(
                seenIn.keySet().stream()
                        .map(line -> List.of(
                                line.claim(),
                                Optional.ofNullable(line.importance().cues())
                                        .flatMap(texts::find)
                                        .orElse(""),
                                line.quote()))
                        .toList(),
                THREADS,
                fields -> terms.of(fields.get(0), fields.get(1), fields.get(2)));
        List<Map.Entry<Line, BitSet>> all = List.copyOf(seenIn.entrySet());
        IntStream.range(0, all.size()).forEach(number -> {
            Line line = all.get(number).getKey();
            int audience = audiences.computeIfAbsent(all.get(number).getValue(), first -> audiences.size());
            byDigest.computeIfAbsent(
                            Fingerprints.hex("SHA-256", line.heading() + "\n" + line.claim(), DIGEST_DIGITS),
                            first -> new ArrayList<>(1))
                    .add(List.of(audience, line.state() != Line.State.FORMER));
            if (line.state() != Line.State.IN_MEMORY) {
                Map<String, Terms.Field> keys = terms.take(words.get(number));
                String topic = keys.entrySet().stream()
                        .filter(key -> key.getValue() != Terms.Field.QUOTE)
                        .map(Map.Entry::getKey)
                        .sorted()
                        .collect(Collectors.joining(" "));
                put(
                        "l " + number,
                        List.of(
                                line.heading(),
                                line.claim(),
                                line.when(),
                                line.quote(),
                                line.inferred(),
                                topic,
                                line.importance().weight(),
                                line.state() == Line.State.FORMER,
                                line.rows()));
                keys.put(
                        "@" + MonthDay.from(line.day()).toString().substring(2),
                        line.importance().on() == null ? Terms.Field.CUE : Terms.Field.TEXT);
                keys.forEach((key, field) -> holders.computeIfAbsent(key, first -> new TreeMap<>())
                        .computeIfAbsent(audience, first -> new ArrayList<>())
                        .add(4 * number + numberOf(field)));
            }
        });
        terms.forms().forEach((form, keys) -> put("w " + form, keys));
        holders.forEach((key, lines) -> put("t " + key, List.of(terms.rarity(key), lines)));
        byDigest.forEach((digest, where) -> put("k " + digest, where));
        for (int i = 0; i < chats.size(); i++) {
            Chat chat = chats.get(i);
            int place = i;
            put(
                    "c " + chat.place(),
                    new TreeMap<>(Map.of(
                            "sees",
                                    audiences.keySet().stream()
                                            .filter(places -> places.get(place))
                                            .map(audiences::get)
                                            .toList(),
                            "lines", chat.lines(),
                            "brief",
                                    chat.brief().lines().stream()
                                            .map(line -> List.of(line.heading(), line.inBrief(), line.rows()))
                                            .toList(),
                            "questions", chat.questions())));
        }
        put(
                "h",
                new TreeMap<>(Map.of(
                        "header",
                        Brief.HEADER,
                        "entries",
                        entries,
                        "names",
                        turnTokens == 0 ? List.of() : names,
                        "turn_tokens",
                        turnTokens,
                        "calendar",
                        terms.calendar(),
                        "personal",
                        terms.asking("personal"),
                        "past",
                        terms.asking("past"),
                        "offset",
                        offset.getTotalSeconds())));
        return joined();
    }

    /** Each member is written as an object of its own, whose braces are then left out. */
    private String joined() {
        List<byte[]> objects = new ArrayList<>(Batches.each(members, THREADS, EventJson::write));
        objects.sort(Arrays::compareUnsigned);
        ByteBuffer file = ByteBuffer.allocate(
                3 + objects.stream().mapToInt(object -> object.length).sum());
        for (byte[] object : objects) {
            file.put((byte) (file.position() == 0 ? '{' : ',')).put((byte) '\n').put(object, 1, object.length - 2);
        }
        return new String(file.put("\n}\n".getBytes(UTF_8)).array(), UTF_8);
    }

    private static int numberOf(Terms.Field field) {
        return switch (field) {
            case TEXT -> 0;
            case CUE -> 1;
            case QUOTE -> 2;
        };
    }

    private void put(String key, Object value) {
        if (key.chars().noneMatch(c -> Character.isSurrogate((char) c))) {
            members.add(Map.of(key, value));
        }
    }
}
