/*! jQuery v3.6.0 | a stand-in with only its banner and version */
window.jQuery = { fn: { jquery: "3.6.0" } };
fetch("api/boats.json");
