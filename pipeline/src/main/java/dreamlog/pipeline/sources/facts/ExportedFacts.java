package dreamlog.pipeline.sources.facts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.FactEvent.Features;
import dreamlog.events.FactEvent.Marks;
import dreamlog.events.Failure;
import dreamlog.events.NightEvent.Availability;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.home.JsonRows;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Facts that another memory provider exported, as a SQLite table or as JSON Lines. */
final class ExportedFacts {

    private final Path file;
    private final String unit;
    private final JsonNode renames;
    private final Reporter reporter;
    private final Map<String, StoredFact> facts = new LinkedHashMap<>();
    private boolean complete = true;

    private ExportedFacts(Path file, String unit, JsonNode renames, Reporter reporter) {
        this.unit = unit;
        this.file = file;
        this.renames = renames;
        this.reporter = reporter;
    }

    static StoreSnapshot read(
            String kind,
            Path file,
            String table,
            JsonNode renames,
            Context context,
            UnaryOperator<String> fingerprint) {
        ExportedFacts export =
                new ExportedFacts(file, kind.equals("sqlite") ? "row" : "line", renames, context.reporter());
        List<JsonRows.Row> rows = kind.equals("sqlite") ? tableRows(file, table, context) : fileRows(file);
        rows.forEach(row -> export.add(row, fingerprint));
        if (!rows.isEmpty() && export.facts.isEmpty()) {
            JsonRows.Row first = rows.get(0);
            throw new ForeignDb.Unreadable(
                    Availability.DAMAGED,
                    first.fault() != null
                            ? export.place(first) + first.fault()
                            : "No row of " + file + " has a text. Name its column in fact_columns.content.");
        }
        return new StoreSnapshot(
                kind,
                0,
                Features.NONE,
                export.facts,
                Set.of(),
                export.complete ? StoreSnapshot.Absence.REMOVED_FROM_EXPORT : StoreSnapshot.Absence.UNKNOWN,
                "",
                Map.of());
    }

    private static List<JsonRows.Row> fileRows(Path file) {
        try {
            return JsonRows.read(file);
        } catch (Failure e) {
            throw new ForeignDb.Unreadable(Availability.DAMAGED, String.valueOf(e.getMessage()));
        }
    }

    private static List<JsonRows.Row> tableRows(Path file, String table, Context context) {
        try (ForeignDb db = new ForeignDb(file, context.patience())) {
            List<String> columns = List.copyOf(db.columns(table));
            if (columns.isEmpty()) {
                throw new ForeignDb.Unreadable(
                        Availability.DAMAGED, file + " has no table " + table + ". Name the right one in fact_table.");
            }
            String cells = columns.stream()
                    .map(column -> StoredFact.cut("\"" + column.replace("\"", "\"\"") + "\""))
                    .collect(Collectors.joining(", "));
            return db.rows("SELECT " + cells + " FROM \"" + table + "\"", row -> {
                ObjectNode fields = Json.object();
                for (int column = 0; column < columns.size(); column++) {
                    fields.put(columns.get(column), row.getString(column + 1));
                }
                return new JsonRows.Row(row.getRow(), fields, null);
            });
        }
    }

    private void add(JsonRows.Row row, UnaryOperator<String> fingerprint) {
        if (row.fault() != null) {
            complete = false;
            reporter.warn(place(row) + row.fault() + " The line was not read.");
            return;
        }
        String content = text(row, "content");
        if (content.isEmpty() || Excerpts.length(content) > StoredFact.MAX_LENGTH) {
            complete = false;
            warn(row, "it has no text, or one over " + StoredFact.MAX_LENGTH + " characters, and was not read");
            return;
        }
        String id = text(row, "id").replaceFirst("^(\\d+)\\.0+$", "$1");
        if (!id.matches("[\\w.:@/-]{1,100}")) {
            // An id is shown and stored unsealed, so one that could be prose is replaced.
            id = fingerprint.apply(id.isEmpty() ? content : id).substring(0, 10);
        }
        String trust = text(row, "trust");
        if (!trust.isEmpty() && !trust.matches("[+]?(0?[.,]\\d+|[01]([.,]0*)?|\\d(\\.\\d+)?[eE]-\\d+)")) {
            warn(row, "its trust is not a number from 0 to 1, and is taken as " + StoredFact.trustFrom(trust));
        }
        StoredFact fact = new StoredFact(
                id,
                content,
                text(row, "category"),
                text(row, "tags"),
                StoredFact.trustFrom(trust),
                0,
                0,
                time(row, "created_at"),
                time(row, "updated_at"),
                null,
                null,
                null,
                List.of(),
                List.of(),
                false,
                null,
                marks(row));
        if (facts.putIfAbsent(id, fact) != null) {
            warn(row, "an earlier row has the same id, so it was not read");
        }
    }

    private @Nullable Marks marks(JsonRows.Row row) {
        boolean sensitive = List.of("true", "1").contains(text(row, "sensitive").toLowerCase(Locale.ROOT));
        Instant until = time(row, "until");
        return sensitive || until != null
                ? new Marks(sensitive, until == null ? null : LocalDate.ofInstant(until, ZoneOffset.UTC))
                : null;
    }

    private @Nullable Instant time(JsonRows.Row row, String field) {
        String given = text(row, field);
        Optional<Instant> time = Times.parse(given);
        if (time.isEmpty() && !given.isEmpty()) {
            warn(row, "its " + field + " is unclear and is taken as unknown. Write it as 2026-12-31");
        }
        return time.orElse(null);
    }

    private String text(JsonRows.Row row, String field) {
        String column = renames.path(field).asText(field);
        JsonNode value = row.value()
                .propertyStream()
                .filter(member -> member.getKey().strip().equalsIgnoreCase(column)
                        && !member.getValue().isNull())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MissingNode.getInstance());
        if (field.equals("tags") && value.asText().startsWith("[")) {
            value = Settings.json(value.asText()).orElse(value);
        }
        String text = value.isArray() ? String.join(", ", Settings.strings(value)) : value.asText();
        return TextFiles.wellFormed(Excerpts.first(text.strip(), 2 * StoredFact.MAX_LENGTH));
    }

    private void warn(JsonRows.Row row, String fault) {
        reporter.warn(place(row) + fault + ".");
    }

    private String place(JsonRows.Row row) {
        return file + ", " + unit + " " + row.line() + ": ";
    }
}
