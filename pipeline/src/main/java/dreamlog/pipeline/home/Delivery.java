package dreamlog.pipeline.home;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where Hermes sends what one of our jobs prints. */
public final class Delivery {
    public static final String NIGHT = "dream-precheck.py";
    public static final String EXTRACT = "dream-extract-precheck.py";
    public static final String SWEEP = "dream-forget-sweep.py";

    private static final Pattern OUR_COMMAND = Pattern.compile("(?<![\\w/.])/dream(?![\\w/-])");

    private final List<JsonNode> jobs;
    private final Map<String, String> environment;
    private final HermesConfig hermes;

    /** For the jobs that run this script. */
    public Delivery(Context context, String script) {
        jobs = CronJobs.read(context.home()).stream()
                .filter(job -> CronJobs.scriptOf(job).equals(script))
                .toList();
        environment = context.config().environment();
        hermes = context.config().hermes();
    }

    /** Each as {@code platform:id}; none if the output stays on this machine. One that we cannot work out has no id. */
    public List<String> chats() {
        return jobs.stream()
                .flatMap(job -> (job.path("deliver").isArray()
                                ? Settings.strings(job.path("deliver")).stream()
                                : Arrays.stream(job.path("deliver").asText("").split(",", -1)))
                        .map(String::strip)
                        .filter(target -> !target.isEmpty() && !target.equals("local"))
                        .map(target -> chatOf(job, target)))
                .distinct()
                .toList();
    }

    private String chatOf(JsonNode job, String target) {
        JsonNode origin = job.path("origin");
        String[] parts = target.split(":", 2);
        String platform = parts[0].toLowerCase(Locale.ROOT);
        if (platform.equals("origin")) {
            return origin.path("platform").asText() + ":"
                    + origin.path("chat_id").asText();
        }
        if (parts.length == 2) {
            return platform + ":" + parts[1].replaceFirst("^(-?\\d+):\\d+$", "$1");
        }
        return platform + ":" + homeChatOf(platform);
    }

    /** A variable wins over the config's own key, as in Hermes. */
    private String homeChatOf(String platform) {
        List<String> variables = switch (platform) {
            case "matrix" -> List.of("MATRIX_HOME_ROOM");
            case "email" -> List.of("EMAIL_HOME_ADDRESS");
            case "qqbot" -> List.of("QQBOT_HOME_CHANNEL", "QQ_HOME_CHANNEL");
            default -> List.of(platform.toUpperCase(Locale.ROOT) + "_HOME_CHANNEL");
        };
        Stream<String> keys = Stream.concat(
                variables.stream(),
                Stream.of("platforms.", "gateway.platforms.", "").map(in -> in + platform + ".home_channel.chat_id"));
        return Stream.concat(
                        variables.stream().map(name -> environment.getOrDefault(name, "")),
                        keys.flatMap(key -> hermes.text(key).stream()))
                .filter(chat -> !chat.isBlank())
                .findFirst()
                .orElse("");
    }

    /** Slack has no room for another slash command, so there ours is {@code /hermes dream}. */
    public static String wordedFor(List<String> chats, String text) {
        long slack = chats.stream().filter(chat -> chat.startsWith("slack:")).count();
        Matcher command = OUR_COMMAND.matcher(text);
        if (slack == 0 || !command.find()) {
            return text;
        }
        return slack == chats.size() ? command.replaceAll("/hermes dream") : text + "\nSlack: /dream → /hermes dream";
    }

    /** Whether Hermes could not deliver the last output. */
    public boolean failed() {
        return jobs.stream()
                .anyMatch(job -> !job.path("last_delivery_error").asText("").isEmpty());
    }

    /** What all of the chats may see. Output that stays here is the owner's. */
    public Visibility visibility(Ledger ledger) {
        return Visibility.in(ledger, chats());
    }
}
