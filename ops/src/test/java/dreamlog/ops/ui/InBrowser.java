package dreamlog.ops.ui;

import static dreamlog.ops.ui.Chromium.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in a browser, which must raise no error. */
@Tag("browser")
abstract class InBrowser extends PageTest {
    static Chromium browser;

    @BeforeAll
    static void startBrowser(@TempDir Path profile) {
        browser = new Chromium(profile);
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @AfterEach
    void thePageRaisedNoError() {
        browser.open("about:blank");
        assertThat(browser.complaints()).isEmpty();
    }

    void open(String view) {
        if (page == null) {
            serve();
        }
        browser.open(page.address + "#/" + view);
    }

    /** The browser logs each refusal of the server as an error. */
    void refusedOnce() {
        assertThat(browser.complaints()).singleElement().asString().containsPattern("status of 40[09]");
    }

    void closeDialog() {
        browser.press(Keys.ESCAPE);
        eventually(() -> assertThat(browser.texts("dialog[open]")).isEmpty());
    }
}
