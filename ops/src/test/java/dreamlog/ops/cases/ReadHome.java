package dreamlog.ops.cases;

import dreamlog.ops.memory.WritingHome;
import dreamlog.ops.reader.ScriptedModel;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A home with the recommended settings, whose reader is a scripted model. */
abstract class ReadHome extends WritingHome {
    ScriptedModel model;

    @BeforeEach
    void startTheModel() throws IOException {
        model = new ScriptedModel();
        model.script = request -> "{\"known\": []}";
        reader("on", "");
    }

    @AfterEach
    void stopTheModel() {
        model.close();
    }

    /** @param more further members of the config, each after a comma */
    void reader(String mode, String more) {
        home.configure(PEOPLE + ", \"apply\": {\"mode\": \"auto\"}, \"reader\": {\"mode\": \"" + mode + "\", "
                + model.settings() + "}" + more);
    }

    List<String> facts() {
        return cli.json("facts").findValuesAsText("content");
    }
}
