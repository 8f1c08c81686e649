// Loaded before dembrandt, so that it runs on the Chromium that we use.
import { createRequire } from "node:module";

const { chromium } = createRequire(`${process.env.ESB_PEER}/node_modules/dembrandt/`)("playwright-core");
const launch = chromium.launch.bind(chromium);
chromium.launch = (options) => launch({ ...options, executablePath: process.env.ESB_BROWSER_BIN });
