package dreamlog.projections.reading.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Messages of one chat, whatever their topics or threads, in order, that go into one request.
 *
 * @param against for messages that are read again, the facts that arrived since; empty for a first reading
 */
public record Batch(List<ChatLine> lines, List<Subject> against) {
    /** With the instructions and the facts, a request stays under 8,000 tokens. */
    public static final int TOKENS = 4800;

    /** Each chat's messages in batches of about equal size, the oldest batch first. */
    public static List<Batch> of(List<ChatLine> lines, List<Subject> against) {
        Map<String, List<ChatLine>> byChat = lines.stream()
                .sorted(Comparator.comparing(ChatLine::message, Transcript.IN_ORDER))
                .collect(Collectors.groupingBy(
                        line -> line.message().chat().source() + ":"
                                + line.message().chat().id(),
                        TreeMap::new,
                        Collectors.toList()));
        List<Batch> batches = new ArrayList<>();
        for (List<ChatLine> chat : byChat.values()) {
            int total = chat.stream().mapToInt(ChatLine::tokens).sum();
            int share = total / ((total + TOKENS - 1) / TOKENS);
            int start = 0;
            int tokens = 0;
            for (int i = 0; i < chat.size(); i++) {
                if (i > start && (tokens >= share || tokens + chat.get(i).tokens() > TOKENS + TOKENS / 20)) {
                    batches.add(new Batch(chat.subList(start, i), against));
                    start = i;
                    tokens = 0;
                }
                tokens += chat.get(i).tokens();
            }
            batches.add(new Batch(chat.subList(start, chat.size()), against));
        }
        batches.sort(Comparator.comparing(
                batch -> batch.lines().get(batch.lines().size() - 1).message(), Transcript.IN_ORDER));
        return batches;
    }

    public int tokens() {
        return lines.stream().mapToInt(ChatLine::tokens).sum();
    }

    /** The older half first. */
    public List<Batch> halves() {
        int middle = lines.size() / 2;
        return List.of(
                new Batch(lines.subList(0, middle), against), new Batch(lines.subList(middle, lines.size()), against));
    }
}
