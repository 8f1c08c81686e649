/** Structured data for search engines, as an object or as JSON. */
export function JsonLd({ data }: { data: object | string }) {
  const json = typeof data === "string" ? data : JSON.stringify(data);
  return (
    <script
      type="application/ld+json"
      dangerouslySetInnerHTML={{ __html: json.replaceAll("<", "\\u003c") }}
    />
  );
}
