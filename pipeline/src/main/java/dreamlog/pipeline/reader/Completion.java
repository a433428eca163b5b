package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Ending.Next;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Refusals;
import dreamlog.pipeline.models.Wire;
import dreamlog.projections.reading.model.ModelRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt gave, whichever way it went to the model. The tokens are 0 if the server named none.
 *
 * @param fault why there is no whole text; null if there is one
 * @param refused whether the server turned down this very request, and might take another
 */
record Completion(Ending ending, @Nullable Stop fault, boolean refused, String text, int promptTokens, int tokens) {
    static final Completion UNREACHED = failed(new Ending(Outcome.FAIL_NET, Next.RETRY), Stop.OUTAGE);

    /** The same request would only time out again. */
    static final Completion TIMED_OUT = failed(new Ending(Outcome.UNKNOWN, Next.DONE), Stop.SLOW);

    /** The statuses with which servers refuse a request that is too long, or that a filter stops. */
    private static final Set<Integer> OF_THIS_REQUEST = Set.of(400, 403, 413, 422);

    private static final List<Map.Entry<String, Stop>> CUES = ModelRequest.resource("refusals.txt")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(": ", 2))
            .flatMap(line -> Stream.of(line[1].split(", ", -1))
                    .map(cue -> Map.entry(cue, Stop.withCode(line[0]).orElseThrow())))
            .toList();

    static Completion failed(Ending ending, Stop fault) {
        return new Completion(ending, fault, false, "", 0, 0);
    }

    /** The only words of an error that matter. */
    static List<String> cues() {
        return CUES.stream().map(Map.Entry::getKey).toList();
    }

    static Completion of(Wire.Response response) {
        JsonNode choice = response.body().at("/choices/0");
        JsonNode error = choice.hasNonNull("error")
                ? choice.path("error")
                : response.body().path("error");
        String finish = choice.path("finish_reason").asText("");
        if (response.status() / 100 != 2) {
            return ofError(response, response.status(), error.isMissingNode() ? response.body() : error);
        }
        if (!error.isEmpty() || !error.asText("").matches("|false") || finish.equals("error")) {
            int code = error.path("code").asInt();
            return ofError(
                    response, code >= 400 && code < 600 ? code : causeIn(error).isPresent() ? 400 : 502, error);
        }
        boolean filtered = finish.equals("content_filter");
        JsonNode usage = response.body().path("usage");
        int prompt = usage.path("prompt_tokens").asInt();
        return new Completion(
                new Ending(Outcome.OK, Next.DONE),
                filtered ? Stop.BAD_REQUEST : finish.matches("length|max_tokens") ? Stop.CUT_OFF : null,
                filtered,
                textOf(choice.at("/message/content")),
                prompt,
                prompt + usage.path("completion_tokens").asInt());
    }

    private static Completion ofError(Wire.Response response, int status, JsonNode error) {
        Stop named = causeIn(error).orElse(null);
        Ending ending = Refusals.of(status, response);
        if (OF_THIS_REQUEST.contains(status) || (named == Stop.CONTEXT && status >= 500)) {
            Stop unnamed = status == 413 ? Stop.CONTEXT : status == 403 ? Stop.REFUSED : Stop.BAD_REQUEST;
            return new Completion(
                    new Ending(Outcome.FAIL_REQUEST, Next.DONE, status, null),
                    named == null ? unnamed : named,
                    true,
                    "",
                    0,
                    0);
        }
        if (named != null && named != Stop.CONTEXT && status != 401 && ending.pause() == null) {
            return failed(new Ending(Outcome.FAIL_REQUEST, Next.OFF, status, null), named);
        }
        return failed(ending, status == 429 ? Stop.BUSY : status == 404 ? Stop.WRONG_MODEL : Stop.after(ending));
    }

    /** Other fields may repeat the input, in which any word can stand. */
    private static Optional<Stop> causeIn(JsonNode error) {
        String said = Stream.of("", "/message", "/type", "/code", "/detail")
                .map(field -> error.at(field).asText("").toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        return CUES.stream()
                .filter(cue -> said.contains(cue.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Of a list of parts, those that are no reasoning. */
    private static String textOf(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .filter(part -> part.path("type").asText("text").matches("(output_)?text"))
                        .map(part -> (part.isObject() ? part.path("text") : part).asText(""))
                        .collect(Collectors.joining())
                : content.asText("");
    }
}
