reference-only: For reference and study only. The site's text, images, code and marks belong to their owners.
