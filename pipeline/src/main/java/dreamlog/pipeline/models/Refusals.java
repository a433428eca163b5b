package dreamlog.pipeline.models;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.models.Ending.Next;
import java.net.http.HttpHeaders;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** What an error response means, and whether asking again can help. */
public final class Refusals {
    /** Anything longer fits no night, and must not overflow. */
    private static final long LONGEST_PAUSE_MILLIS = Duration.ofDays(1).toMillis();

    private Refusals() {}

    /** Empty if the response is no error. OpenRouter can report one inside a 200. */
    public static Optional<Ending> in(Wire.Response response, String provider) {
        JsonNode error = response.body().path("error");
        int status = response.status() / 100 == 2 && error.path("code").isInt()
                ? error.path("code").intValue()
                : response.status();
        if (error.path("code").asText().equals("insufficient_quota")
                || error.path("type").asText().equals("insufficient_quota")) {
            return Optional.of(new Ending(Outcome.NO_CREDIT, Next.OFF, status, null));
        }
        return status / 100 == 2 ? Optional.empty() : Optional.of(byStatus(status, response.headers(), provider));
    }

    /** For an error whose status the caller has worked out. */
    public static Ending of(int status, Wire.Response response) {
        return byStatus(status, response.headers(), "");
    }

    private static Ending byStatus(int status, HttpHeaders headers, String provider) {
        Duration pause = pause(headers).orElse(null);
        boolean openAi = provider.equals("openai");
        String advised = openAi ? headers.firstValue("x-should-retry").orElse("") : "";
        // A local server answers 501 when its model is no decision model.
        boolean passing = status == 408
                || status == 429
                || (status == 409 && openAi)
                || (status == 402 && pause != null)
                || (status >= 500 && !(status == 501 && provider.equals(ModelServer.LOCAL)));
        if (status / 100 == 3) {
            return new Ending(Outcome.FAIL_NET, Next.DONE, status, null);
        }
        if (passing || advised.equals("true")) {
            return new Ending(Outcome.FAIL_NET, advised.equals("false") ? Next.DONE : Next.RETRY, status, pause);
        }
        return switch (status) {
            case 401 -> new Ending(Outcome.FAIL_AUTH, Next.OFF, status, null);
            case 402 -> new Ending(Outcome.NO_CREDIT, Next.OFF, status, null);
            // OpenRouter also answers so when moderation stops one input.
            case 403 -> new Ending(Outcome.FAIL_AUTH, Next.OFF_IF_REPEATED, status, null);
            default -> new Ending(Outcome.FAIL_REQUEST, Next.OFF, status, null);
        };
    }

    private static Optional<Duration> pause(HttpHeaders headers) {
        Optional<String> after = headers.firstValue("retry-after");
        return headers.firstValue("retry-after-ms")
                .flatMap(text -> millis(text, 1))
                .or(() -> after.flatMap(text -> millis(text, 1000)))
                .or(() -> after.flatMap(Refusals::millisUntil))
                .map(millis -> Duration.ofMillis(Math.max(0, Math.min(millis, LONGEST_PAUSE_MILLIS))));
    }

    private static Optional<Long> millis(String number, int each) {
        return number.matches("\\d+(\\.\\d+)?")
                ? Optional.of((long) Math.ceil(Double.parseDouble(number) * each))
                : Optional.empty();
    }

    private static Optional<Long> millisUntil(String date) {
        try {
            return Optional.of(Duration.between(
                            Instant.now(),
                            ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME)
                                    .toInstant())
                    .toMillis());
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
