from published_summary import format_published_summary

print(format_published_summary("income_fit", "Deaths", "Personal_income"))
