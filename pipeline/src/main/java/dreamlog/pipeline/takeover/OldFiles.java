package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.TakeoverEvent.Part;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where hermes-dreaming keeps each part of its state, and the forms that its files share. */
public record OldFiles(Context context) {
    static final int MAX_BYTES = 64 * TextFiles.MIB;

    private static final DateTimeFormatter ASIDE = DateTimeFormatter.ofPattern(
                    "'.corrupt-'uuuuMMdd'T'HHmmss'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern NUMBER = Pattern.compile("(?i)(?:D-)?(\\d{1,9})");

    /** Empty if the settings switch that file off. */
    public Optional<Path> of(Part part) {
        return switch (part) {
            case FORGETS -> at(Setting.STATE_FORGET_SWEEP);
            case REJECTIONS -> at(Setting.STATE_REJECTED);
            case COOLDOWNS -> at(Setting.STATE_SEEN);
            case ENTRY_QUESTIONS -> at(Setting.STATE_ASKED);
            case CURSOR -> Optional.of(context.home().resolve("cache/dream-extract-state.json"));
            case PROPOSALS -> at(Setting.STATE_PROPOSALS);
            case VERDICTS -> at(Setting.STATE_JUDGE_CACHE);
        };
    }

    Optional<Path> at(Setting setting) {
        return context.settings().text(setting).isEmpty() ? Optional.empty() : Optional.of(context.path(setting));
    }

    public boolean exists(Part part) {
        return of(part).filter(Files::exists).isPresent();
    }

    /** An empty object if there is no file. */
    public JsonNode read(Part part) {
        return of(part).map(OldFiles::read).orElseGet(Json::object);
    }

    static JsonNode read(Path file) {
        JsonNode json = TextFiles.read(file, MAX_BYTES)
                .flatMap(text -> TextFiles.json(text, file))
                .orElseGet(Json::object);
        if (!json.isObject()) {
            throw new BadUsage(file + " must hold one JSON object. Restore it from a backup, or remove it.");
        }
        return json;
    }

    /** Our own proposals will replace this file, so a damaged one is copied aside and its numbers are kept from reuse. */
    JsonNode readProposals(boolean mayWrite) {
        try {
            return read(Part.PROPOSALS);
        } catch (BadUsage damaged) {
            Path file = of(Part.PROPOSALS).orElseThrow();
            String text = TextFiles.read(file, MAX_BYTES).orElse("");
            if (mayWrite) {
                Path aside = file.resolveSibling(file.getFileName() + ASIDE.format(context.now()));
                context.replaceFile(aside, text);
                context.reporter()
                        .warn(file + " is damaged, so its open questions will be asked anew. A copy is in " + aside
                                + ".");
            }
            int highest = Pattern.compile("\"D-(\\d{1,9})\"")
                    .matcher(text)
                    .results()
                    .mapToInt(found -> Integer.parseInt(found.group(1)))
                    .max()
                    .orElse(0);
            return Json.object().put("next_proposal", highest + 1);
        }
    }

    /** A time that is missing or unreadable counts as now, which errs towards silence. */
    static Instant time(JsonNode value, Instant now) {
        return Times.parse(value.asText("")).orElse(now);
    }

    /** Of a name such as {@code D-7}; 0 if there is none. */
    static int number(String name) {
        Matcher number = NUMBER.matcher(name.strip());
        return number.matches() ? Integer.parseInt(number.group(1)) : 0;
    }
}
