from published_summary import format_published_summary

print(format_published_summary("education_fit", "Deaths", "Education"))
